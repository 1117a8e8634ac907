"""A lesson is the pins, with a lecturer's own words on them. Here it is played, edited, read and written."""

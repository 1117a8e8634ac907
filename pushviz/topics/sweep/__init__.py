"""When each distance notices an error in the atoms."""

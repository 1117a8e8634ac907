"""A user's table to points: one reader for the app and the command line."""

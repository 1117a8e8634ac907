"""Whether a generator copies its atoms or makes new points."""

"""One writer for each format of deck. None imports another."""

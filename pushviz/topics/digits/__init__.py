"""The construction in 64 dimensions, with handwritten digits as atoms."""

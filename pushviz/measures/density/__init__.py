"""A target that is given by its density, which need not be normalised."""

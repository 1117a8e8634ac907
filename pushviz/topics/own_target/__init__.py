"""The construction on a target that the user brings."""

"""Why the source must have a density."""

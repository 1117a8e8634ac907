"""The figures of this topic."""

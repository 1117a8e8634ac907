"""Why the power cells are the right ones: they have the least transport cost."""

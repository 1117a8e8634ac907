"""Each topic's computation, figures and screens."""

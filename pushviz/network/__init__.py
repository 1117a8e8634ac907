"""The potential as a ReLU network."""

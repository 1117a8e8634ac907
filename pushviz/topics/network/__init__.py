"""The ReLU network that computes the potential."""

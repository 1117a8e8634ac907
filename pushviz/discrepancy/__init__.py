"""Distances between a target and a set of atoms: W1, MMD and KSD."""

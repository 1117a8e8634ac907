"""Probability measures: the sources, Gaussian mixtures and the preset targets."""

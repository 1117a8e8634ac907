"""Experiments that measure a distance over many random seeds: rates, sweeps, and ways to place atoms."""

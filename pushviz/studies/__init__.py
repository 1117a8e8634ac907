"""Experiments that repeat a distance over random seeds: rates, sweeps, tests, and ways to place atoms."""

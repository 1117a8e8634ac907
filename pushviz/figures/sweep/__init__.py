"""The Sweep page: a discrepancy against any one setting."""

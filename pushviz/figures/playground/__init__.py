"""The playground's figures: the two planes and the three curves."""

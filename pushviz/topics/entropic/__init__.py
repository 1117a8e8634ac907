"""Entropic transport, in which the cells overlap."""

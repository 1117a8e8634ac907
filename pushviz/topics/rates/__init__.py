"""How fast each distance falls as the atoms grow in number."""

"""Semi-discrete optimal transport from a source to finitely many atoms."""

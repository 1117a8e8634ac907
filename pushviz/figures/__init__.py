"""Results to pictures. `catalog.py` describes every figure, and each page's figures have a folder."""

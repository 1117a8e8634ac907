"""Slide decks: `slides.py` says what is on each slide, `compose.py` where it goes, and `writers/` makes the files."""

"""The contents page, which lists every screen and the glossary."""

"""A deck as a 16:9 PowerPoint file, with real titles, text and speaker notes."""

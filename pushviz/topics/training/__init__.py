"""Flow matching, trained with and without the transport's pairs."""

"""The playground shows the whole construction on one screen."""

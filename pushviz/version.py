"""The version is written here, and not read from the package's metadata, because a checkout may not be installed."""

__version__ = "1.1.0"

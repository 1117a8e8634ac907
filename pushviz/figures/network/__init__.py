"""The Network page's figures."""

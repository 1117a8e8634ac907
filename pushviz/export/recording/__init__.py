"""Replies computed beforehand, for the offline deck and the course site. `web/hosts/recorded/` plays them back."""

"""A formula that a user typed. It is parsed into a tree and evaluated from that tree, and never run as Python."""

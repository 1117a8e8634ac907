"""One frozen, validated, versioned description of what is on screen."""

"""The errors that pushviz raises on purpose."""


class InputError(ValueError):
    """An argument, a file or a link is unusable. The message names the cause and the remedy."""


class OutsideSupportError(InputError):
    """A point lies where the target's density is zero, so the target has no score there."""

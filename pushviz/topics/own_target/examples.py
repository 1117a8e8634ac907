"""The formulas that the form offers to start from."""

EXAMPLES = {  # Each has its text, and says whether that is a density or a log-density.
    "Ring": ("exp(-(r - 2)^2 / 0.1)", "density"),
    "Double well": ("-2(x^2 - 1)^2 - y^2", "log"),
    "Wave": ("exp(-x^2/2 - 4(y - sin(2x))^2)", "density"),
    "Disc": ("r < 1", "density"),
}

"""The side panels. Each has `show(session, view, controls)`, where `controls` are those that the page offers."""

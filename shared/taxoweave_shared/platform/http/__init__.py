"""The HTTP side that the five apps have in common."""

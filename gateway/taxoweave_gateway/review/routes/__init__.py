"""The review's routes."""

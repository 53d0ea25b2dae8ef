"""The lab's routes."""

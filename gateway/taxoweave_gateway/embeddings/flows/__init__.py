"""The lab's flows."""

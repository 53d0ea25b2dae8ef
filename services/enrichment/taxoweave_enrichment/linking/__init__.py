"""Choosing the concept that a term means where it stands."""

"""Votes on a run's suggestions, and what follows from them."""

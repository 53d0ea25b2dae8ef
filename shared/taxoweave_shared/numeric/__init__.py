"""Numeric methods that several services use."""

"""Alignment's routes."""

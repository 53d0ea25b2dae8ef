"""Measures of similarity over a taxonomy."""

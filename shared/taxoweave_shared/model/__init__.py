"""Taxonomies, mappings and suggestions, as plain values."""

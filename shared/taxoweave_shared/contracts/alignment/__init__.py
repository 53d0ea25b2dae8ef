"""The alignment service's operations."""

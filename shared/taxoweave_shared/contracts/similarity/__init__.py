"""The similarity service's operations."""

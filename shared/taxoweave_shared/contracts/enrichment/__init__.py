"""The enrichment service's operations."""

"""A flow for each method of enrichment, and for placement."""

"""The embeddings service's operations."""

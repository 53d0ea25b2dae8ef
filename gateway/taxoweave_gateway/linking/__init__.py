"""Finding a taxonomy's concepts in texts."""

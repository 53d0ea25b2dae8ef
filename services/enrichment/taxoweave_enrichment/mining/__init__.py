"""Finding the terms that a corpus has and a taxonomy lacks."""

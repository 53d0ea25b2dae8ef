"""Finding the terms that a taxonomy lacks, and their places."""

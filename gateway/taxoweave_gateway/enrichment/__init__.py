"""Finding the terms that a taxonomy lacks, and placing them."""

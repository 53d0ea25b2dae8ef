"""Finding what is wrong in a taxonomy."""

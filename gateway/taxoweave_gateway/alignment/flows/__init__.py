"""A flow for each method of alignment."""

"""What auditing a taxonomy and building one have in common."""

"""Making a taxonomy of a list of terms."""

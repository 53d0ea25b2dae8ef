"""Training, choosing and using vectors for words and texts."""

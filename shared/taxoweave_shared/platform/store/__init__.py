"""The artifact store, and how each kind of large value is kept in it."""

"""The tasks that the default method is measured on, and the training of its weights."""

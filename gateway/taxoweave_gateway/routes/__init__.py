"""The public routes, a module for each subject."""

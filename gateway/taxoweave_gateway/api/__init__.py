"""What the routes of every feature have in common."""

"""What the review's routes accept and answer."""

"""What the lab's routes accept and answer."""

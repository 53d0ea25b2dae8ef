"""What alignment's routes accept and answer."""

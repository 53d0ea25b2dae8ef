"""What the library's routes accept and answer."""

"""Files in and out. Parsers are imported only when a file needs them."""

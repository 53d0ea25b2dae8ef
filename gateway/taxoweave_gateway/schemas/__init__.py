"""What the public API accepts and answers, beyond the services' own contracts."""

"""What the gateway and the four services have in common."""

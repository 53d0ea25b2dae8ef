"""The handlers of the service's operations."""

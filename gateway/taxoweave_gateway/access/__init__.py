"""Who may do what: keys, browser sessions, roles and the check on every request."""

"""Long work: starting a flow, following it, and reading its result."""

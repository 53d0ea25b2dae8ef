"""The public API, the flows that compose the services, the catalog and the command line."""

"""The routes, a file for each resource, on one open service."""

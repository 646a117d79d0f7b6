"""The REST API. It also serves the dashboard."""

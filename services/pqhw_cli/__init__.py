"""The pqhw command."""

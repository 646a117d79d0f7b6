"""Reads and checks the trees of cores that users upload."""

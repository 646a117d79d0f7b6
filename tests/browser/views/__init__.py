"""Explore and Compare in a real browser, on a real service that holds the frozen results."""

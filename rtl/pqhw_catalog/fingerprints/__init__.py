"""Digests of what a figure depends on, so that a change ages exactly the results it affects."""

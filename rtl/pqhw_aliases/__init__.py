"""Keeps the import names of earlier releases working. `table.py` lists them."""

from pqhw_aliases.finder import install

__all__ = ["install"]

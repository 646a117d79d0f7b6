"""Figures from papers and from other tools: the bundled ones, and those that users import."""

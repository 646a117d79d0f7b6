"""The generated tables of the README and the docs, which `results_page.py` fills in."""

"""Files for users to take away: CSV and LaTeX tables, and a core with its testbench."""

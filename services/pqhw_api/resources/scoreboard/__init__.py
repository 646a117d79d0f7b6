"""The scoreboard: its route and export formats."""

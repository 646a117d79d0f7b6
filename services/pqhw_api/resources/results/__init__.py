"""Results: their routes, filters and export formats."""

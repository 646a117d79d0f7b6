"""Results: their routes, filters and logs."""

"""The `hqc` core's operations: their bus layout and their test calls."""

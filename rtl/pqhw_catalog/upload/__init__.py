"""Trees of cores that come from users."""

"""The `ml-kem` core: its bus layout and test calls."""

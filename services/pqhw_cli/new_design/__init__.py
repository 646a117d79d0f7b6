"""What `pqhw init` writes: a design.toml, and the outline of a top module around a core."""

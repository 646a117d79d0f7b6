"""Makes one plain text of a circuit's sources, so that every tool reads the same circuit."""

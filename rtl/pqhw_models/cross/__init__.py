"""CROSS 2.2, the signature scheme on restricted syndrome decoding."""

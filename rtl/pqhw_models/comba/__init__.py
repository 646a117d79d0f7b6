"""The model of the Comba multiplier, which can also multiply two large polynomials."""

"""The NTRU LPRime KEM. Only its ring product has a model, in `ring_mul`."""

"""The Streamlined NTRU Prime KEM. Only its ring product has a model, in `ring_mul`."""

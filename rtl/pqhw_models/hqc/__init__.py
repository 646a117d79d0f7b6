"""The HQC KEM, in revisions 5.0 and 5.1. `kem.py` computes it, and `operation.py` drives a core."""

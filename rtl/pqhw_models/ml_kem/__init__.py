"""ML-KEM, as FIPS 203 states it. `kem.py` computes it, and `operation.py` drives a core."""

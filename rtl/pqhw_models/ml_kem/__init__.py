"""ML-KEM, as FIPS 203 states it."""

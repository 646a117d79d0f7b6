"""The NTRU KEM of NIST's third round."""

"""What `pqhw gate` does around the verdict: finding the base, measuring, and reporting."""

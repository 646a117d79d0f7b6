"""The hash functions and extendable-output functions of FIPS 202."""

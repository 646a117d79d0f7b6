"""The product of a dense binary polynomial and a sparse one, as HQC needs it."""

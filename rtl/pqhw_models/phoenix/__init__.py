"""Transforms and products for ML-KEM and HQC, as commands to one accelerator."""

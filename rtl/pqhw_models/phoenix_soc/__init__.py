"""The host software of a co-design: ML-KEM and HQC, with their products on the accelerator."""

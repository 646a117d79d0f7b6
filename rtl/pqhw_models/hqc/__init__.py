"""HQC, in revisions 5.0 and 5.1. It knows no bus: `kem.Hqc` takes bytes and gives bytes."""

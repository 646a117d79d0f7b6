"""The model of the accelerator alone."""

from pqhw_models.model import Model
from pqhw_models.phoenix.hqc_operations import DenseMul, ElementsMul, PairMul
from pqhw_models.phoenix.ml_kem_operations import Dot, InverseNtt, Ntt, NttMul, PointwiseMul

MODELS = {
    "phoenix": Model(
        (Ntt, InverseNtt, PointwiseMul, NttMul, Dot, DenseMul, PairMul, ElementsMul),
        frozenset({"n", "level", "binary"}),
        schemes=("ml-kem", "hqc"),
        summary="A programmable accelerator. Each input packet is a command: `tuser` has its code"
        " in bits 3:0, the ring (0 ML-KEM, then HQC's levels) in 5:4, the target slot in 8:6 and"
        " the source slot in 11:9. The codes from 1 are Load, Store, Forward, Inverse, Multiply,"
        " Add, LoadBits, StoreBits, Encode, Decode and Wipe. Only loads carry data, and only"
        " stores are answered. For a core with fixed transforms, use `ml-kem-ntt`.",
        packets={
            "ntt": "ML-KEM: Load a (256 coefficients of 16 bits), Forward, Store c.",
            "intt": "ML-KEM: Load a, Inverse, Store c.",
            "pwm": "ML-KEM: Load a, Load b, Multiply, Store c.",
            "mul": "ML-KEM: Load and Forward for a and b, then Multiply, Inverse, Store c. HQC:"
            " LoadBits, Encode and Forward for b and a, then Multiply, Inverse, Decode,"
            " StoreBits c.",
            "dot": "ML-KEM: Load and Forward for each b; Load, Multiply and Add for each a; then"
            " Inverse, Load e, Add, Store c.",
            "mul-pair": "HQC: as `mul` for a1 and then a2, with b loaded once.",
            "mul-elements": "HQC: as ML-KEM's `mul`, on field elements of 32 bits.",
        },
        params={
            "conversion": "Needed for HQC. `hardware` gives `mul` and `mul-pair`, and `host` gives"
            " `mul-elements`."
        },
    ),
}

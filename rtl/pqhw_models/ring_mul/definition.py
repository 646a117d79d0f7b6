"""The models of cores that multiply a small polynomial by a large one."""

from pqhw_models.model import Model
from pqhw_models.ring_mul.operation import RingMul, UnifiedRingMul
from pqhw_models.ring_mul.sets import RING_FACTS

LATTICE_SCHEMES = ("ml-kem", "saber", "ntru", "sntrup", "ntrulpr")
"""The schemes that `RingMul` checks. Its bus layout has 16 bits for a coefficient."""

MUL_PACKETS = (
    "in a, b; out c = a * b in the set's ring. Each is one packet of n coefficients, highest degree"
    " first. A coefficient of `a` is small, in a signed byte. A coefficient of `b` or `c` is 0 to"
    " q - 1, in 16 bits, little-endian."
)
MUL_PARAMS = {
    "alpha": "The coefficients of `a` in a beat, by default 1. Zeros above its top fill a beat.",
    "beta": "The same for `b`.",
    "rotate": "With `operand`, `b` is sent lowest degree first.",
}

MODELS = {
    "ring-mul": Model(
        (RingMul,),
        RING_FACTS,
        multiplies_for_kem=True,
        schemes=LATTICE_SCHEMES,
        summary="A polynomial with small coefficients times any polynomial.",
        packets={"mul": f"tuser 0; {MUL_PACKETS}"},
        params=MUL_PARAMS,
    ),
    "ring-mul-unified": Model(
        (UnifiedRingMul,),
        RING_FACTS | {"set_code"},
        multiplies_for_kem=True,
        schemes=LATTICE_SCHEMES,
        summary="As `ring-mul`, for a core that takes its set at run time.",
        packets={"mul": f"tuser is the set's fact `set_code`; {MUL_PACKETS}"},
        params=MUL_PARAMS,
    ),
}

"""The models of cores that multiply a small polynomial by a large one."""

from pqhw_models.model import Model
from pqhw_models.ring_mul.operation import RingMul, UnifiedRingMul
from pqhw_models.ring_mul.sets import RING_FACTS

LATTICE_SCHEMES = ("ml-kem", "saber", "ntru", "sntrup", "ntrulpr")
"""The schemes that `RingMul` checks. Its bus layout has 16 bits for a coefficient."""

MODELS = {
    "ring-mul": Model((RingMul,), RING_FACTS, multiplies_for_kem=True, schemes=LATTICE_SCHEMES),
    "ring-mul-unified": Model(
        (UnifiedRingMul,),
        RING_FACTS | {"set_code"},
        multiplies_for_kem=True,
        schemes=LATTICE_SCHEMES,
    ),
}

"""The model of the Comba multiplier."""

from pqhw_models.comba.operation import LargeMul, SmallMul
from pqhw_models.model import Model
from pqhw_models.ring_mul.definition import LATTICE_SCHEMES, MUL_PACKETS, MUL_PARAMS
from pqhw_models.ring_mul.sets import RING_FACTS

MODELS = {
    "comba": Model(
        (SmallMul, LargeMul),
        RING_FACTS,
        multiplies_for_kem=True,
        schemes=LATTICE_SCHEMES,
        summary="As `ring-mul` with fewer test calls, for slow cores, and with two large operands.",
        packets={
            "mul": f"tuser 0; {MUL_PACKETS}",
            "mul-large": "tuser 1; as `mul`, but `a` is laid out as `b`, in whole-bus beats.",
        },
        params=MUL_PARAMS,
    ),
}

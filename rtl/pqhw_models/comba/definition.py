"""The model of the Comba multiplier."""

from pqhw_models.comba.operation import LargeMul, SmallMul
from pqhw_models.model import Model
from pqhw_models.ring_mul.definition import LATTICE_SCHEMES
from pqhw_models.ring_mul.sets import RING_FACTS

MODELS = {
    "comba": Model(
        (SmallMul, LargeMul), RING_FACTS, multiplies_for_kem=True, schemes=LATTICE_SCHEMES
    ),
}

"""A toy scheme for the tiny design's RTL. Tests copy this folder into `pqhw_models`."""

from pqhw_models.model import Model
from pqhw_models.ring_mul.operation import RingMul
from pqhw_models.ring_mul.ring import Ring
from pqhw_models.ring_mul.sets import RING_FACTS, lattice_set
from pqhw_models.scheme import ProductCounts, Scheme, SetSizes

_SIZES = SetSizes("1.0", "made up", public_key=16, secret_key=8, ciphertext=32, shared_secret=4)

SCHEME = Scheme(
    name="toy",
    kind="kem",
    sets=(lattice_set("toy-16", "toy", 2, n=16, q=256, ring=Ring.NEGACYCLIC, sizes=_SIZES),),
    aliases=("plaything",),
    products={2: ProductCounts(encaps=2, decaps=5)},
)

MODELS = {"toy-mul": Model((RingMul,), RING_FACTS, multiplies_for_kem=True, schemes=("toy",))}

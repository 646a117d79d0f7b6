"""ML-KEM's parameter sets, and the models of a complete core and of its transforms."""

from pqhw_models.ml_kem.operation import Decaps, Encaps, Keygen
from pqhw_models.ml_kem.transforms import InverseNtt, Ntt, PointwiseMul
from pqhw_models.model import Model
from pqhw_models.ring_mul.ring import Ring
from pqhw_models.ring_mul.sets import lattice_set
from pqhw_models.scheme import ProductCounts, Scheme, SetSizes

_SIZES_SOURCE = "Known-answer tests of PQClean, commit 3730b32a"
_SETS = (
    # name, level, small_max, set_code, and the bytes of pk, sk and ct
    ("ml-kem-512", 1, 3, 0, 800, 1632, 768),
    ("ml-kem-768", 3, 2, 1, 1184, 2400, 1088),
    ("ml-kem-1024", 5, 2, 2, 1568, 3168, 1568),
)

SCHEME = Scheme(
    name="ml-kem",
    kind="kem",
    sets=tuple(
        lattice_set(
            name,
            "ml-kem",
            level,
            n=256,
            q=3329,
            ring=Ring.NEGACYCLIC,
            small_max=small_max,
            set_code=set_code,
            sizes=SetSizes("FIPS 203", _SIZES_SOURCE, pk, sk, ct, shared_secret=32),
        )
        for name, level, small_max, set_code, pk, sk, ct in _SETS
    ),
    aliases=("kyber", "crystalskyber"),
    set_aliases={f"kyber{size}": f"ml-kem-{size}" for size in (512, 768, 1024)},
    revision="FIPS 203",
    # Table 1 of Antognazza et al., ICISSP 2023 (doi:10.5220/0011654200003405).
    products={1: ProductCounts(6, 8), 3: ProductCounts(12, 15), 5: ProductCounts(20, 24)},
    default_design="xnet",
    order=10,
)

MODELS = {
    "ml-kem": Model(
        (Keygen, Encaps, Decaps), frozenset({"level"}), scope="kem", schemes=("ml-kem",)
    ),
    "ml-kem-ntt": Model((Ntt, InverseNtt, PointwiseMul), frozenset(), schemes=("ml-kem",)),
}

"""Saber's parameter sets."""

from pqhw_models.ring_mul.ring import Ring
from pqhw_models.ring_mul.sets import lattice_set
from pqhw_models.scheme import ProductCounts, Scheme, SetSizes

_SIZES_SOURCE = "PQClean, commit 964469d5, crypto_kem/*/META.yml"
_SETS = (
    # name, level, small_max, set_code, and the bytes of pk, sk and ct
    ("lightsaber", 1, 5, 3, 672, 1568, 736),
    ("saber", 3, 4, 4, 992, 2304, 1088),
    ("firesaber", 5, 3, 5, 1312, 3040, 1472),
)

SCHEME = Scheme(
    name="saber",
    kind="kem",
    sets=tuple(
        lattice_set(
            name,
            "saber",
            level,
            n=256,
            q=8192,
            ring=Ring.NEGACYCLIC,
            small_max=small_max,
            set_code=set_code,
            sizes=SetSizes("round 3", _SIZES_SOURCE, pk, sk, ct, shared_secret=32),
        )
        for name, level, small_max, set_code, pk, sk, ct in _SETS
    ),
    # Table 1 of Antognazza et al., ICISSP 2023 (doi:10.5220/0011654200003405).
    products={1: ProductCounts(6, 8), 3: ProductCounts(12, 15), 5: ProductCounts(20, 24)},
    default_design="xnet",
    order=20,
)

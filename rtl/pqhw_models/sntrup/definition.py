"""The parameter sets of Streamlined NTRU Prime."""

from pqhw_models.ring_mul.ring import Ring
from pqhw_models.ring_mul.sets import lattice_set
from pqhw_models.scheme import ProductCounts, Scheme, SetSizes

_SIZES_SOURCE = "PQClean, commit 964469d5, crypto_kem/*/META.yml"
_SETS = (
    # name, level, n, q, set_code, and the bytes of pk, sk and ct
    ("sntrup653", 1, 653, 4621, 10, 994, 1518, 897),
    ("sntrup761", 2, 761, 4591, 11, 1158, 1763, 1039),
    ("sntrup857", 3, 857, 5167, 12, 1322, 1999, 1184),
    ("sntrup953", 4, 953, 6343, 13, 1505, 2254, 1349),
    ("sntrup1013", 4, 1013, 7177, 14, 1623, 2417, 1455),
    ("sntrup1277", 5, 1277, 7879, 15, 2067, 3059, 1847),
)

SCHEME = Scheme(
    name="sntrup",
    kind="kem",
    sets=tuple(
        lattice_set(
            name,
            "sntrup",
            level,
            n=n,
            q=q,
            ring=Ring.PRIME,
            set_code=set_code,
            sizes=SetSizes("round 3", _SIZES_SOURCE, pk, sk, ct, shared_secret=32),
        )
        for name, level, n, q, set_code, pk, sk, ct in _SETS
    ),
    aliases=("ntruprime", "streamlinedntruprime"),
    # Table 1 of Antognazza et al., ICISSP 2023 (doi:10.5220/0011654200003405).
    products=dict.fromkeys((1, 2, 3, 4, 5), ProductCounts(1, 3)),
    default_design="xnet",
    order=40,
)

"""The parameter sets of NTRU LPRime."""

from pqhw_models.ring_mul.ring import Ring
from pqhw_models.ring_mul.sets import lattice_set
from pqhw_models.scheme import ProductCounts, Scheme, SetSizes

_SIZES_SOURCE = "PQClean, commit 964469d5, crypto_kem/*/META.yml"
_SETS = (
    # name, level, n, q, set_code, and the bytes of pk, sk and ct
    ("ntrulpr653", 1, 653, 4621, 16, 897, 1125, 1025),
    ("ntrulpr761", 2, 761, 4591, 17, 1039, 1294, 1167),
    ("ntrulpr857", 3, 857, 5167, 18, 1184, 1463, 1312),
    ("ntrulpr953", 4, 953, 6343, 19, 1349, 1652, 1477),
    ("ntrulpr1013", 4, 1013, 7177, 20, 1455, 1773, 1583),
    ("ntrulpr1277", 5, 1277, 7879, 21, 1847, 2231, 1975),
)

SCHEME = Scheme(
    name="ntrulpr",
    kind="kem",
    sets=tuple(
        lattice_set(
            name,
            "ntrulpr",
            level,
            n=n,
            q=q,
            ring=Ring.PRIME,
            set_code=set_code,
            sizes=SetSizes("round 3", _SIZES_SOURCE, pk, sk, ct, shared_secret=32),
        )
        for name, level, n, q, set_code, pk, sk, ct in _SETS
    ),
    aliases=("ntrulprime",),
    # Table 1 of Antognazza et al., ICISSP 2023 (doi:10.5220/0011654200003405).
    products=dict.fromkeys((1, 2, 3, 4, 5), ProductCounts(2, 3)),
    default_design="xnet",
    order=50,
)

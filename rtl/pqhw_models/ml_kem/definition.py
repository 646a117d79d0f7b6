"""ML-KEM's parameter sets, and the models of a complete core and of its transforms."""

from pqhw_models.byte_operation import BYTE_PACKETS, OPS_PARAM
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

_STATUS_FIRST = (
    "The outputs follow a packet of one byte, 0. If the key fails its check, that byte is 1 and"
    " nothing follows."
)

MODELS = {
    "ml-kem": Model(
        (Keygen, Encaps, Decaps),
        frozenset({"level"}),
        scope="kem",
        schemes=("ml-kem",),
        summary=f"ML-KEM as in FIPS 203. {BYTE_PACKETS}",
        packets={
            "keygen": "`coins` is d and then z.",
            "encaps": f"`coins` is m. {_STATUS_FIRST}",
            "decaps": _STATUS_FIRST,
        },
        params=OPS_PARAM
        | {"levels": "With `all` and `secrets`, the core must refuse a `tuser` of no level."},
    ),
    "ml-kem-ntt": Model(
        (Ntt, InverseNtt, PointwiseMul),
        frozenset(),
        schemes=("ml-kem",),
        summary="ML-KEM's transforms. A polynomial is one packet of 512 bytes in whole-bus beats:"
        " 256 coefficients from 0 to 3328, each 16 bits little-endian, lowest index first, in the"
        " order of FIPS 203 and with no Montgomery factor.",
        packets={
            "ntt": "tuser 0; in a; out c = NTT(a), algorithm 9.",
            "intt": "tuser 1; in a; out c = NTT^-1(a), algorithm 10, with its division by 128.",
            "pwm": "tuser 2; in a, b; out c = MultiplyNTTs(a, b), algorithm 11.",
        },
    ),
}

"""NTRU's parameter sets, and the model of its complete core."""

from pqhw_models.byte_operation import BYTE_PACKETS, OPS_PARAM
from pqhw_models.model import Model
from pqhw_models.ntru.operation import Decaps, Encaps, Keygen
from pqhw_models.ring_mul.ring import Ring
from pqhw_models.ring_mul.sets import lattice_set
from pqhw_models.scheme import ProductCounts, Scheme, SetSizes

_SIZES_SOURCE = "Known-answer tests of jschanck/ntru, commit 6d96ed37"
_LARGE_PRODUCT = (
    "One of these products has two large operands, so it needs a design with mul-large."
)
_SETS = (
    # name, variant, level, n, q, set_code, and the bytes of pk, sk and ct
    ("ntruhps2048509", "hps", 1, 509, 2048, 6, 699, 935, 699),
    ("ntruhps2048677", "hps", 3, 677, 2048, 7, 930, 1234, 930),
    ("ntruhrss701", "hrss", 3, 701, 8192, 8, 1138, 1450, 1138),
    ("ntruhps4096821", "hps", 5, 821, 4096, 9, 1230, 1590, 1230),
)

SCHEME = Scheme(
    name="ntru",
    kind="kem",
    sets=tuple(
        lattice_set(
            name,
            "ntru",
            level,
            n=n,
            q=q,
            ring=Ring.CYCLIC,
            variant=variant,
            set_code=set_code,
            sizes=SetSizes("round 3", _SIZES_SOURCE, pk, sk, ct, shared_secret=32),
        )
        for name, variant, level, n, q, set_code, pk, sk, ct in _SETS
    ),
    set_aliases={name.removeprefix("ntru"): name for name, *_ in _SETS},
    revision="round 3",
    # Table 1 of Antognazza et al., ICISSP 2023 (doi:10.5220/0011654200003405).
    products=dict.fromkeys((1, 3, 5), ProductCounts(1, 3, decaps_note=_LARGE_PRODUCT)),
    default_design="xnet",
    order=30,
)

MODELS = {
    "ntru": Model(
        (Keygen, Encaps, Decaps),
        frozenset({"n", "q"}),
        scope="kem",
        schemes=("ntru",),
        summary=f"The NTRU key encapsulation. {BYTE_PACKETS}",
        params=OPS_PARAM
        | {
            "sampler": "`spec` (the default) samples from the standard's long coins. `modulo` and"
            " `rejection` expand 40 bytes of coins with SHAKE256.",
            "multiplier": "With `comba`, which is slow, there are fewer test calls.",
        },
    ),
}

"""The parameter sets, in the order in which a scheme and a level pick among them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from pqhw_catalog.choices import choose, normalize
from pqhw_models.cross.parameters import CROSS_SETS
from pqhw_models.ring_mul.ring import Ring


@dataclass(frozen=True)
class ParameterSet:
    name: str
    scheme: str
    level: int | None
    facts: Mapping[str, int] = field(default_factory=dict, compare=False)
    """What a model reads, and what `design.toml` may pass on to the RTL."""


def _lattice(
    name: str, scheme: str, level: int, n: int, q: int, ring: Ring, small_max: int = 1
) -> ParameterSet:
    prime_q = int(q % 2 == 1)  # Every other q here is a power of two.
    facts = {"n": n, "q": q, "ring": int(ring), "small_max": small_max, "prime_q": prime_q}
    facts |= {"level": level, "binary": 0}
    return ParameterSet(name, scheme, level, facts)


_NTRU_PRIME = (
    # n, q, level
    (653, 4621, 1),
    (761, 4591, 2),
    (857, 5167, 3),
    (953, 6343, 4),
    (1013, 7177, 4),
    (1277, 7879, 5),
)

_HQC = (
    # n, the weight of r1, r2 and e in specification 5.0, level
    (17669, 75, 1),
    (35851, 114, 3),
    (57637, 149, 5),
)


def _lattice_sets() -> Iterator[ParameterSet]:
    yield _lattice("ml-kem-512", "ml-kem", 1, 256, 3329, Ring.NEGACYCLIC, small_max=3)
    yield _lattice("ml-kem-768", "ml-kem", 3, 256, 3329, Ring.NEGACYCLIC, small_max=2)
    yield _lattice("ml-kem-1024", "ml-kem", 5, 256, 3329, Ring.NEGACYCLIC, small_max=2)
    yield _lattice("lightsaber", "saber", 1, 256, 8192, Ring.NEGACYCLIC, small_max=5)
    yield _lattice("saber", "saber", 3, 256, 8192, Ring.NEGACYCLIC, small_max=4)
    yield _lattice("firesaber", "saber", 5, 256, 8192, Ring.NEGACYCLIC, small_max=3)
    yield _lattice("ntruhps2048509", "ntru", 1, 509, 2048, Ring.CYCLIC)
    yield _lattice("ntruhps2048677", "ntru", 3, 677, 2048, Ring.CYCLIC)
    yield _lattice("ntruhrss701", "ntru", 3, 701, 8192, Ring.CYCLIC)
    yield _lattice("ntruhps4096821", "ntru", 5, 821, 4096, Ring.CYCLIC)
    for scheme in ("sntrup", "ntrulpr"):
        for n, q, level in _NTRU_PRIME:
            yield _lattice(f"{scheme}{n}", scheme, level, n, q, Ring.PRIME)


def _all_sets() -> Iterator[ParameterSet]:
    for code, each in enumerate(_lattice_sets()):
        yield replace(each, facts={**each.facts, "set_code": code})
    for n, wr, level in _HQC:
        facts = {"n": n, "wr": wr, "level": level, "binary": 1}
        yield ParameterSet(f"hqc-{level}", "hqc", level, facts)
    for code, par in enumerate(CROSS_SETS):
        yield ParameterSet(par.name, "cross", par.level, {"n": par.n, "cross_code": code})
    yield ParameterSet("fips202", "sha3", None)


SETS = {each.name: each for each in _all_sets()}
SCHEMES = tuple(dict.fromkeys(each.scheme for each in SETS.values()))
LEVELS = (1, 2, 3, 4, 5)

SCHEME_ALIASES = {
    "kyber": "ml-kem",
    "crystalskyber": "ml-kem",
    "ntruprime": "sntrup",
    "streamlinedntruprime": "sntrup",
    "ntrulprime": "ntrulpr",
    "keccak": "sha3",
}
SET_ALIASES = {
    **{f"kyber{size}": f"ml-kem-{size}" for size in (512, 768, 1024)},
    **{f"hqc{bits}": f"hqc-{level}" for bits, level in ((128, 1), (192, 3), (256, 5))},
    **{normalize(name.removeprefix("ntru")): name for name in SETS if name.startswith("ntruh")},
}
_LEVEL_ALIASES = {f"{word}{level}": str(level) for word in ("l", "level") for level in LEVELS}


def choose_level(value: object) -> int:
    return choose("level", value, LEVELS, _LEVEL_ALIASES)

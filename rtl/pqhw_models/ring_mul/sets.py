"""Builds the parameter sets of lattice schemes, with the facts that the multipliers read."""

from pqhw_models.ring_mul.ring import Ring
from pqhw_models.scheme import ParameterSet, SetSizes

RING_FACTS = frozenset({"n", "q", "ring", "small_max"})
"""The facts that `RingMul` reads."""

_MODULI = {Ring.CYCLIC: "x^{} - 1", Ring.NEGACYCLIC: "x^{} + 1", Ring.PRIME: "x^{} - x - 1"}


def lattice_set(
    name: str,
    scheme: str,
    level: int,
    *,
    n: int,
    q: int,
    ring: Ring,
    small_max: int = 1,
    set_code: int | None = None,
    sizes: SetSizes | None = None,
    variant: str | None = None,
) -> ParameterSet:
    """A set whose polynomials have `n` coefficients modulo `q`, a prime or a power of two.

    The small operand's coefficients run from `-small_max` to `small_max`. `set_code` is the value
    of `tuser` that selects the set in `rtl/cores/xnet-unified`, if that core serves it.
    """
    facts = {"n": n, "q": q, "ring": int(ring), "small_max": small_max, "prime_q": q % 2}
    facts |= {"level": level, "binary": 0}
    if set_code is not None:
        facts["set_code"] = set_code
    return ParameterSet(
        name,
        scheme,
        level,
        facts,
        sizes=(sizes,) if sizes else (),
        ring=f"{_MODULI[ring].format(n)}, q = {q}",
        variant=variant,
    )

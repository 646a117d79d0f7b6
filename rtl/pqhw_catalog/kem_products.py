"""How many ring products one encapsulation and one decapsulation take.

The counts are those of Table 1 in Antognazza, Barenghi, Pelosi and Susella, ICISSP 2023
(doi:10.5220/0011654200003405).
"""

from pqhw_catalog.sets import ParameterSet

_MODULE_RANK = {1: 2, 3: 3, 5: 4}
_FIXED = {"ntru": (1, 3), "sntrup": (1, 3), "ntrulpr": (2, 3)}


def product_counts(parameter_set: ParameterSet) -> dict[str, int]:
    if parameter_set.scheme in _FIXED:
        encaps, decaps = _FIXED[parameter_set.scheme]
    else:
        k = _MODULE_RANK[parameter_set.level or 0]
        encaps, decaps = k * k + k, k * k + 2 * k
    return {"encaps-polymuls": encaps, "decaps-polymuls": decaps}


def derivation(parameter_set: ParameterSet, name: str, products: int) -> str:
    note = f"Derived, not measured: {products} x mul, and nothing else of the operation."
    if (parameter_set.scheme, name) == ("ntru", "decaps-polymuls"):
        note += (
            " One of these products has two large operands, so it needs a design with mul-large."
        )
    return note

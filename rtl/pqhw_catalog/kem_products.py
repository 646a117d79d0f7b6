"""How many ring products one encapsulation and one decapsulation take, as each scheme declares."""

from pqhw_models.registry import SCHEMES_BY_NAME
from pqhw_models.scheme import ParameterSet, ProductCounts


def product_counts(parameter_set: ParameterSet) -> dict[str, int]:
    """The counts by the name of the derived operation. Empty if the scheme declares none."""
    counts = _declared_counts(parameter_set)
    if counts is None:
        return {}
    return {"encaps-polymuls": counts.encaps, "decaps-polymuls": counts.decaps}


def derivation(parameter_set: ParameterSet, name: str, products: int) -> str:
    """The note that tells a reader how the figures of the operation `name` were derived."""
    note = f"Derived, not measured: {products} x mul, and nothing else of the operation."
    counts = _declared_counts(parameter_set)
    if name == "decaps-polymuls" and counts and counts.decaps_note:
        return f"{note} {counts.decaps_note}"
    return note


def _declared_counts(parameter_set: ParameterSet) -> ProductCounts | None:
    scheme = SCHEMES_BY_NAME.get(parameter_set.scheme)
    if scheme is None or parameter_set.level is None:
        return None
    return scheme.products.get(parameter_set.level)

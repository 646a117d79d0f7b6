"""The digest of a model: its test calls, its reference and its driver."""

from pqhw_catalog.fingerprints.code import code_digest
from pqhw_catalog.fingerprints.released import RELEASED, is_as_released
from pqhw_catalog.kem_products import product_counts
from pqhw_catalog.record import digest
from pqhw_catalog.sets import SETS
from pqhw_models.registry import MODELS, Model

_LENGTH = 16


def model_digest(name: str) -> str:
    """The digest of a model's code as it is on disk now."""
    own = model_meaning(MODELS[name])
    released: dict[str, str] = RELEASED["models"]
    return released[name] if name in released and is_as_released(own) else own[:_LENGTH]


def model_meaning(model: Model) -> str:
    """Covers the product counts too, since the derived figures are made from them."""
    checked = [each for each in SETS.values() if each.scheme in (model.schemes or ())]
    counts = [product_counts(each) for each in checked] if model.multiplies_for_kem else None
    return digest(code_digest([Model.offered, *model.operations]), model.scope, counts)

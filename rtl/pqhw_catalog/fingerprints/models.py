"""The digest of a model: its test calls, its reference and its driver."""

from pqhw_catalog.fingerprints.code import code_digest
from pqhw_catalog.fingerprints.released import RELEASED, is_as_released
from pqhw_catalog.fingerprints.user_code import package_files, user_code_digest
from pqhw_catalog.kem_products import product_counts
from pqhw_catalog.record import digest
from pqhw_catalog.sets import SETS
from pqhw_models.registry import MODELS, PLUG_IN_PACKAGES, Model

_LENGTH = 16


def model_digest(name: str) -> str:
    """The digest of a model's code as it is on disk now."""
    if name in PLUG_IN_PACKAGES:
        code = user_code_digest(package_files(PLUG_IN_PACKAGES[name]), MODELS[name])
        return digest(code, _product_counts(MODELS[name]))[:_LENGTH]
    own = model_meaning(MODELS[name])
    released: dict[str, str] = RELEASED["models"]
    return released[name] if name in released and is_as_released(own) else own[:_LENGTH]


def model_meaning(model: Model) -> str:
    """Covers the product counts too, since the derived figures are made from them."""
    code = code_digest([Model.offered, *model.operations])
    return digest(code, model.scope, _product_counts(model))


def _product_counts(model: Model) -> list[dict[str, int]] | None:
    checked = [each for each in SETS.values() if each.scheme in (model.schemes or ())]
    return [product_counts(each) for each in checked] if model.multiplies_for_kem else None

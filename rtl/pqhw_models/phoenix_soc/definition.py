"""The model of the accelerator together with its host's software."""

from pqhw_models.model import Model
from pqhw_models.phoenix_soc.operations import HOST_OPERATIONS

MODELS = {
    "phoenix-soc": Model(
        HOST_OPERATIONS,
        frozenset({"n", "level", "binary"}),
        scope="codesign",
        schemes=("ml-kem", "hqc"),
    ),
}

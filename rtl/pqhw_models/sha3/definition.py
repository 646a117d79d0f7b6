"""SHA-3 as a scheme with one set, and the model of a core for its functions."""

from pqhw_models.model import Model
from pqhw_models.scheme import ParameterSet, Scheme
from pqhw_models.sha3.operation import FUNCTIONS

SCHEME = Scheme(
    name="sha3",
    kind="hash",
    sets=(ParameterSet("fips202", "sha3", None),),
    aliases=("keccak",),
    param_caveats={
        (
            "port",
            "block",
        ): "moves a whole block in a beat, and leaves any buffer for it to its user."
        " The published core's port may be narrower."
    },
    order=80,
)

MODELS = {"sha3": Model(FUNCTIONS, frozenset(), scope="hash", schemes=("sha3",))}

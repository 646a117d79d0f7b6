"""SHA-3 as a scheme with one set, and the model of a core for its functions."""

from pqhw_models.model import Model
from pqhw_models.scheme import ParameterSet, Scheme
from pqhw_models.sha3.operation import FUNCTIONS

SCHEME = Scheme(
    name="sha3",
    kind="hash",
    sets=(ParameterSet("fips202", "sha3", None),),
    aliases=("keccak",),
    order=80,
)

MODELS = {"sha3": Model(FUNCTIONS, frozenset(), scope="hash", schemes=("sha3",))}

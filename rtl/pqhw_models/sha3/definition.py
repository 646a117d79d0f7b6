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

_OUTLEN = "in msg, outlen (4 bytes, little-endian); out digest (outlen bytes)."

MODELS = {
    "sha3": Model(
        FUNCTIONS,
        frozenset(),
        scope="hash",
        schemes=("sha3",),
        summary="The functions of FIPS 202. `msg` is one packet of any length, which the core pads."
        " An empty packet is one beat with `tlast` and no `tkeep` bit.",
        packets={
            "sha3-256": "tuser 0; in msg; out digest (32 bytes).",
            "sha3-384": "tuser 1; in msg; out digest (48 bytes).",
            "sha3-512": "tuser 2; in msg; out digest (64 bytes).",
            "shake128": f"tuser 3; {_OUTLEN}",
            "shake256": f"tuser 4; {_OUTLEN}",
        },
        params={"port": "With `block`, a beat of `msg` holds one block, not the whole bus."},
    ),
}

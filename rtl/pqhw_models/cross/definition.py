"""CROSS's parameter sets, and the model of its complete core."""

from pqhw_models.byte_operation import BYTE_PACKETS, OPS_PARAM
from pqhw_models.cross.operation import Keygen, Sign, Verify
from pqhw_models.cross.parameters import BY_CODE, Parameters
from pqhw_models.model import Model
from pqhw_models.scheme import ParameterSet, Scheme, SetSizes

_REVISION = "2.2"
_SIZES_SOURCE = "Known-answer tests of CROSS-signature/CROSS-implementation, commit bfe09f0d"


def _set(code: int, par: Parameters) -> ParameterSet:
    _, problem, _, corner = par.name.split("-")
    sizes = SetSizes(
        _REVISION, _SIZES_SOURCE, par.pk_bytes, par.digest_bytes, signature=par.signature_bytes
    )
    facts = {"n": par.n, "cross_code": code}
    return ParameterSet(
        par.name, "cross", par.level, facts, (sizes,), variant=f"{problem}-{corner}"
    )


SCHEME = Scheme(
    name="cross",
    kind="signature",
    sets=tuple(_set(code, par) for code, par in BY_CODE.items()),
    revision=_REVISION,
    order=70,
)

MODELS = {
    "cross": Model(
        (Keygen, Sign, Verify),
        frozenset({"cross_code"}),
        scope="signature",
        schemes=("cross",),
        summary=f"The CROSS signature. {BYTE_PACKETS}",
        packets={"verify": "`valid` is 1 for a valid signature, and otherwise 0."},
        params=OPS_PARAM,
    ),
}

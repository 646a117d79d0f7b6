"""The models that a `design.toml` may name."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pqhw_models.comba.operation import LargeMul, SmallMul
from pqhw_models.cross import operation as cross
from pqhw_models.hqc_core import operation as hqc
from pqhw_models.hqc_mul.operation import SparseMul
from pqhw_models.interface import Operation
from pqhw_models.ml_kem_core import operation as ml_kem
from pqhw_models.ntru import operation as ntru
from pqhw_models.phoenix.hqc_operations import DenseMul, ElementsMul, PairMul
from pqhw_models.phoenix.ml_kem_operations import Dot, InverseNtt, Ntt, NttMul, PointwiseMul
from pqhw_models.phoenix_soc.operations import HOST_OPERATIONS
from pqhw_models.ring_mul.operation import RingMul, UnifiedRingMul
from pqhw_models.sha3.operation import FUNCTIONS

Scope = Literal["multiplier", "hash", "kem", "signature", "codesign"]

_SHARED_FILES = ("interface.py", "draws.py", "wipe.py")
_RING_FACTS = frozenset({"n", "q", "ring", "small_max"})
_PHOENIX_FACTS = frozenset({"n", "level", "binary"})


@dataclass(frozen=True)
class Model:
    operations: tuple[type[Operation], ...]
    needs: frozenset[str]
    """The facts that a parameter set must have."""
    folders: tuple[str, ...]
    """Every subpackage whose code the model runs; an edit to one invalidates its simulations."""
    scope: Scope = "multiplier"
    """The kind of circuit. Results of different kinds are never ranked against each other."""
    multiplies_for_kem: bool = False
    """Whether a result adds up the `mul` calls of one encapsulation and one decapsulation."""

    def offered(self, facts: Mapping[str, int], params: Mapping[str, object]) -> list[Operation]:
        operations = (kind(facts, params) for kind in self.operations)
        return [operation for operation in operations if operation.is_offered()]

    def source_files(self) -> list[Path]:
        root = Path(__file__).parent
        own = (path for folder in self.folders for path in sorted((root / folder).glob("*.py")))
        return [*(root / name for name in _SHARED_FILES), *own]


MODELS: dict[str, Model] = {
    "ring-mul": Model((RingMul,), _RING_FACTS, ("ring_mul",), multiplies_for_kem=True),
    "ring-mul-unified": Model(
        (UnifiedRingMul,), _RING_FACTS | {"set_code"}, ("ring_mul",), multiplies_for_kem=True
    ),
    "comba": Model(
        (SmallMul, LargeMul), _RING_FACTS, ("ring_mul", "comba"), multiplies_for_kem=True
    ),
    "hqc": Model(
        (hqc.Keygen, hqc.Encaps, hqc.Decaps),
        frozenset({"n", "wr"}),
        ("kem", "hqc_mul", "hqc", "hqc_core"),
        "kem",
    ),
    "cross": Model(
        (cross.Keygen, cross.Sign, cross.Verify),
        frozenset({"cross_code"}),
        ("cross", "kem"),
        "signature",
    ),
    "hqc-mul": Model((SparseMul,), frozenset({"n", "wr"}), ("hqc_mul",)),
    "ml-kem": Model(
        (ml_kem.Keygen, ml_kem.Encaps, ml_kem.Decaps),
        frozenset({"level"}),
        ("kem", "ml_kem", "ml_kem_core"),
        "kem",
    ),
    "ntru": Model(
        (ntru.Keygen, ntru.Encaps, ntru.Decaps), frozenset({"n", "q"}), ("kem", "ntru"), "kem"
    ),
    "phoenix": Model(
        (Ntt, InverseNtt, PointwiseMul, NttMul, Dot, DenseMul, PairMul, ElementsMul),
        _PHOENIX_FACTS,
        ("phoenix", "ml_kem", "hqc_mul"),
    ),
    "phoenix-soc": Model(
        HOST_OPERATIONS,
        _PHOENIX_FACTS,
        ("phoenix_soc", "phoenix", "ml_kem", "hqc", "hqc_mul", "kem"),
        "codesign",
    ),
    "sha3": Model(FUNCTIONS, frozenset(), ("sha3",), "hash"),
}

"""Known-answer cases from a folder beside the checkout, for those who have it."""

import json

import pytest

from tests.support.flow import CHECKOUT

VECTORS = CHECKOUT.parent / "shared/vectors"


def vector_cases(folder, parameter_set):
    path = VECTORS / folder / f"{parameter_set}.json"
    if not path.exists():
        pytest.skip("there are no vector files beside this checkout")
    return json.loads(path.read_text())["cases"]


def kem_calls(case):
    """One case as `pqhw exec` calls, each with the outputs that it must give."""

    def call(op, outputs, **inputs):
        return {"op": op, "inputs": inputs}, outputs

    pk, sk, ct, ss = (case[name] for name in ("pk", "sk", "ct", "ss"))
    return [
        call("keygen", {"pk": pk, "sk": sk}, coins=case["keygen_coins"]),
        call("encaps", {"ct": ct, "ss": ss}, pk=pk, coins=case["encaps_coins"]),
        call("decaps", {"ss": ss}, sk=sk, ct=ct),
        call("decaps", {"ss": case["bad_ss"]}, sk=sk, ct=case["bad_ct"]),
    ]

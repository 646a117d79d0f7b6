"""Known-answer cases, from the optional vector files or from the generator."""

import json

from tests.support.official import first_official_case
from tests.support.skips import SHARED, shared_file


def vector_cases(folder, parameter_set):
    """The cases of a file under `../shared/vectors`. Skips the test if there is none."""
    return json.loads(shared_file(f"vectors/{folder}/{parameter_set}.json").read_text())["cases"]


def known_cases(folder, parameter_set):
    """The vector file's cases or, without the file, just its first, which is generated."""
    if (SHARED / "vectors" / folder).exists():
        return vector_cases(folder, parameter_set)
    return [first_official_case(folder, parameter_set)]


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

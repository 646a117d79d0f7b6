"""What the ML-KEM core's README promises about `tuser`, and its refusals."""

import pytest
from kyber_py.ml_kem import ML_KEM_512

from tests.support.beats import beats_of, exchange
from tests.support.units import Unit

pytestmark = pytest.mark.full  # Each builds a whole core. The flow checks refusals in every run.

KEYGEN, ENCAPS, DECAPS, WIPE = range(4)
NO_LEVEL = 3 << 2
ACCEPTED, MALFORMED = b"\0", b"\2"
D, Z, M = (bytes(range(first, first + 32)) for first in (0, 32, 64))
PK, SK = ML_KEM_512._keygen_internal(D, Z)
SS, CT = ML_KEM_512._encaps_internal(PK, M)


def call(user, *fields):
    return [beat for field in fields for beat in beats_of(field, user)]


def check_answers(folder, calls, **parameters):
    core = Unit(folder, "ml-kem", "mlkem", **parameters)
    core.reset(s_axis_tvalid=0)
    beats = [beat for sent, _ in calls for beat in sent]
    expected = [packet for _, answer in calls for packet in answer]
    assert exchange(core, beats, len(expected), stalls=0.3) == expected


def test_a_long_key_cannot_replace_the_coins_and_the_next_call_is_served(tmp_path):
    calls = [
        (call(ENCAPS, PK + bytes(32), M), [MALFORMED]),
        (call(ENCAPS, PK + M, b""), [MALFORMED]),
        (call(DECAPS, CT, SK[:-8]), [MALFORMED]),
        (call(KEYGEN, b""), [b"", b""]),
        (call(WIPE, M), [b""]),
        (call(NO_LEVEL | ENCAPS, PK, M), [MALFORMED]),
        (call(NO_LEVEL | KEYGEN, D + Z), [b"", b""]),
        (call(NO_LEVEL | WIPE, b""), []),
        # Only the first beat's tuser counts.
        (call(ENCAPS, PK) + call(NO_LEVEL | WIPE, M), [ACCEPTED, CT, SS]),
    ]
    check_answers(tmp_path, calls, AllLevels=1)


def test_a_core_with_one_operation_and_one_level_ignores_tuser(tmp_path):
    calls = [(call(user, PK, M), [ACCEPTED, CT, SS]) for user in (0, 2, 3, 15)]
    calls.insert(2, (call(WIPE, b""), []))
    check_answers(tmp_path, calls, Ops=2)

"""What the CROSS core's README promises about `tuser`, and its refusals."""

import pytest

from pqhw_models.cross import scheme
from pqhw_models.cross.parameters import CROSS_SETS
from tests.support.beats import beats_of, exchange
from tests.support.units import Unit

KEYGEN, SIGN, VERIFY, WIPE = range(4)
SK = bytes(range(32))
PK = scheme.keygen(CROSS_SETS[0], SK)


def built(folder, **parameters):
    core = Unit(folder, "cross", "cross_core", Set=0, **parameters)
    core.reset(s_axis_tvalid=0)
    return core


def call(user, *fields):
    return [beat for field in fields for beat in beats_of(field, user)]


def test_nothing_is_derived_from_missing_coins_and_the_next_call_is_served(tmp_path):
    calls = [
        (call(KEYGEN, b""), [b"", b""]),
        (call(SIGN, SK, b"message", b""), [b""]),
        (call(SIGN, SK[:-1], b"", bytes(48)), [b""]),
        (call(VERIFY, PK + b"\0", b"message", b"signature"), [b"\0"]),
        (call(WIPE, SK), [b""]),
        (call(WIPE, b""), []),
        (call(KEYGEN, SK), [PK, SK]),
    ]
    beats = [beat for sent, _ in calls for beat in sent]
    expected = [packet for _, answer in calls for packet in answer]
    assert exchange(built(tmp_path), beats, len(expected), stalls=0.3) == expected


@pytest.mark.full
def test_a_core_with_one_operation_ignores_tuser(tmp_path):
    beats = [beat for user in range(4) for beat in call(user, SK)]
    assert exchange(built(tmp_path, Ops=1), beats, 8) == [PK, SK] * 4

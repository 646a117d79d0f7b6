"""What the NTRU core's README promises about `tuser`, and its refusals."""

import pytest

from pqhw_models.draws import Draws
from pqhw_models.ntru import kem
from tests.support.beats import beats_of, exchange
from tests.support.ntru import HPS
from tests.support.units import Unit

WIPE = 3


def call(user, *fields):
    return [beat for field in fields for beat in beats_of(field, user)]


@pytest.mark.full
def test_a_core_with_one_operation_ignores_tuser_and_still_refuses_and_wipes(tmp_path):
    draws = Draws("ports")
    pk, _ = kem.keygen(HPS, draws.octets(2445))
    coins = draws.octets(2413)
    served, refused = list(kem.encaps(HPS, pk, coins)), [b"", b""]
    calls = [
        (call(0, coins[:-1], pk), refused),
        (call(2, coins, pk), served),
        (call(WIPE, b""), []),
        (call(1, b"", pk), refused),
        (call(WIPE, coins, pk + b"\0"), refused),
        (call(WIPE, coins, pk), served),
    ]
    core = Unit(tmp_path, "ntru", "ntru", Ops=2)
    core.reset(s_axis_tvalid=0)
    beats = [beat for sent, _ in calls for beat in sent]
    expected = [packet for _, answer in calls for packet in answer]
    assert exchange(core, beats, len(expected), stalls=0.3) == expected

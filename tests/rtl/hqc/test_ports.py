"""What the HQC core's README promises about `tuser` and `tkeep`, and its refusals."""

import random
from dataclasses import replace

import pytest

from pqhw_models.hqc.kem import Hqc
from pqhw_models.hqc.parameters import parameters
from tests.support.beats import beats_of, exchange
from tests.support.units import Unit

KEYGEN, ENCAPS, DECAPS, WIPE = range(4)
HQC = Hqc(parameters(17669, "5.0"))
SEED = bytes(range(32))
PK, SK = HQC.keygen(SEED)


@pytest.fixture(scope="module")
def core(tmp_path_factory):
    unit = Unit(tmp_path_factory.mktemp("unit"), "hqc", "hqc")
    unit.reset(s_axis_tvalid=0)
    return unit


def test_tkeep_and_the_level_are_ignored_and_operation_3_decapsulates(core):
    ct, ss = HQC.encaps(PK, SEED)
    source = random.Random(1)
    first, *others = [
        replace(beat, keep=source.randrange(256)) for beat in beats_of(SK, 15) + beats_of(ct, 15)
    ]
    others = [replace(beat, user=source.randrange(16)) for beat in others]
    assert exchange(core, [first, *others], 1) == [ss]


def test_a_long_key_cannot_replace_the_coins(core):
    beats = beats_of(PK + bytes(32), ENCAPS) + beats_of(SEED, ENCAPS)
    beats += beats_of(b"", KEYGEN) + beats_of(b"", WIPE) + beats_of(SEED, KEYGEN)
    assert exchange(core, beats, 6, stalls=0.3) == [b""] * 4 + [PK, SK]

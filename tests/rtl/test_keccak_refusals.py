"""The Keccak core's refusals and its wipe, while an earlier digest is still to leave."""

import hashlib
import random
from dataclasses import replace

import pytest

from tests.support.beats import beats_of, exchange
from tests.support.units import Unit

SHA3_256, SHAKE256, WIPE = 0, 4, 5
RATE = 136  # Of both functions.
REFUSED = [b""]


def calls(source, beat_bytes, bus_bytes):
    """One call of each kind, as its beats and the packets that answer it."""
    message, outlen = source.randbytes(source.randrange(300)), source.choice((1, 32, 200))
    count = outlen.to_bytes(4, "little")
    digest, stream = hashlib.sha3_256(message).digest(), hashlib.shake_256(message).digest(outlen)

    def packet(user):
        return beats_of(message, user, beat_bytes)

    def after_a_short_beat(user):
        [short] = beats_of(bytes(beat_bytes - 1), user, beat_bytes)
        return [replace(short, last=False), *packet(user)]

    def length(data):
        return beats_of(data, source.randrange(8), bus_bytes)  # Its tuser does not count.

    yield packet(SHA3_256), [digest]
    yield packet(SHAKE256) + length(count), [stream]
    yield packet(SHAKE256) + length(count.ljust(8, b"\xff")), [stream]
    yield packet(SHAKE256) + length(count[: source.randrange(4)]), REFUSED
    yield packet(SHAKE256) + length(count + bytes(bus_bytes)), REFUSED
    yield after_a_short_beat(SHA3_256), REFUSED
    yield after_a_short_beat(SHAKE256) + length(count), REFUSED
    yield packet(source.choice((6, 7))), REFUSED
    yield beats_of(b"\0", WIPE), REFUSED
    yield beats_of(b"", WIPE), []
    if bus_bytes > RATE:
        yield beats_of(bytes(RATE + 1), SHA3_256, bus_bytes), REFUSED


@pytest.mark.parametrize(
    "shape",
    [
        {},
        {"BlockPort": 1},
        pytest.param({"Buffer": 0}, marks=pytest.mark.full),
        pytest.param({"BlockPort": 1, "Rounds": 24}, marks=pytest.mark.full),
    ],
    ids=str,
)
def test_good_calls_bad_calls_and_wipes_follow_each_other_in_any_order(tmp_path, shape):
    core, source = Unit(tmp_path, "keccak", "keccak", **shape), random.Random(1)
    core.reset(s_axis_tvalid=0)
    beat_bytes, bus_bytes = (RATE, 168) if "BlockPort" in shape else (8, 8)
    for stalls in (0.0, 0.6):
        mixed = [call for _ in range(12) for call in calls(source, beat_bytes, bus_bytes)]
        source.shuffle(mixed)
        expected = [packet for _, answer in mixed for packet in answer]
        beats = [beat for sent, _ in mixed for beat in sent]
        assert exchange(core, beats, len(expected), stalls) == expected

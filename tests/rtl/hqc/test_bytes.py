"""The units that frame bytes, and the sponge with HQC's separators, each alone."""

import random

import pytest

from pqhw_models.hqc.hashes import Xof, hash_g, hash_h, hash_i, hash_j
from pqhw_models.hqc.sampling import sample_dense
from tests.rtl.hqc.streams import LEVELS, as_words, choose_level
from tests.support.units import Unit

pytestmark = pytest.mark.full

HASH_G, HASH_H, HASH_I, HASH_J, XOF, XOF_KEM = range(6)  # From hqc_step_pkg.


def fields(p, source):
    """A seed, a vector's last word and another field, as words, and the place of the odd one."""
    parts = [source.randbytes(size) for size in (32, p.vector_bytes % 8, 24)]
    return b"".join(parts), [word for part in parts for word in as_words(part)], 4


def test_the_unpacker_starts_a_word_with_each_field(tmp_path):
    unit = Unit(tmp_path, "hqc", "hqc_unpacker")
    unit.reset(take_i=1)
    for level in LEVELS:
        packet, words, odd = fields(choose_level(unit, level, "5.0"), random.Random(level))
        for index, beat in enumerate(as_words(packet)):
            unit.set(beat_i=beat, odd_i=index == odd, last_i=index == len(words) - 1)
            assert unit["word_o"] == words[index]
            unit.tick()


def test_the_packer_leaves_no_gap_and_appends_the_separator(tmp_path):
    unit = Unit(tmp_path, "hqc", "hqc_packer")
    unit.reset(ready_i=1, separator_i=3)
    for level in LEVELS:
        for separator in (b"", b"\x03"):
            packet, words, odd = fields(choose_level(unit, level, "5.0"), random.Random(level))
            sent = b""
            for index, word in enumerate([*words, None]):
                unit.set(valid_i=word is not None, word_i=word or 0, separated_i=bool(separator))
                unit.set(odd_i=index == odd, last_i=index == len(words) - 1)
                if unit["valid_o"]:
                    sent += unit["beat_o"].to_bytes(8, "little")[: unit["keep_o"].bit_count()]
                    assert unit["last_o"] == (word is None)
                unit.tick()
            assert sent == packet + separator


def digest(unit, function, message, length):
    unit["hash_i"] = function
    message += bytes([unit["separator_o"]] * unit["separated_o"])
    for start in range(0, len(message), 8):
        beat = message[start : start + 8]
        unit.set(in_valid_i=1, in_data_i=as_words(beat)[0], in_keep_i=2 ** len(beat) - 1)
        unit["in_last_i"] = start + 8 >= len(message)
        while not unit["in_ready_o"]:
            unit.tick()
        unit.tick()
    output = b""
    while len(output) < length:
        unit.set(in_valid_i=0, out_last_i=len(output) + 8 >= length)
        output += unit["out_data_o"].to_bytes(8, "little") * unit["out_valid_o"]
        unit.tick()
    return output[:length]


@pytest.mark.parametrize("spec", ["5.0", "5.1"])
def test_the_hasher_gives_the_four_hashes_and_the_dense_samplers_stream(tmp_path, spec):
    unit = Unit(tmp_path, "hqc", "hqc_hasher", Spec=int(spec == "5.1"))
    unit.reset(in_valid_i=0, out_ready_i=1)
    for level in LEVELS:
        p, seed = choose_level(unit, level, spec), random.Random(level).randbytes(32)
        assert digest(unit, HASH_G, seed * 3, 64) == b"".join(hash_g(seed, seed, seed))
        assert digest(unit, HASH_H, seed * 9, 32) == hash_h(seed * 9)
        assert digest(unit, HASH_I, seed, 64) == b"".join(hash_i(seed))
        assert digest(unit, HASH_J, seed * 3, 32) == hash_j(seed, seed, seed)
        assert digest(unit, XOF_KEM, seed, 64) == Xof(p, seed, is_seed_kem=True).read(64)
        h = int.from_bytes(digest(unit, XOF, seed, p.vector_bytes), "little")
        assert h % 2**p.n == sample_dense(p, Xof(p, seed))

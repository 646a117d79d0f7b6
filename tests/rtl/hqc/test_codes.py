"""The encoder and both decoders alone, each built for all three levels."""

import random

import pytest

from pqhw_models.hqc import reed_muller, reed_solomon
from tests.rtl.hqc.streams import LEVELS, SPECS, as_words, choose_level, exchange
from tests.support.units import Unit

SYMBOL_PAUSE = [None] * 15


def built(folder, top, spec, **parameters):
    unit = Unit(folder, "hqc", top, Spec=int(spec == "5.1"), **parameters)
    unit.reset(valid_i=0, level_i=0)
    return unit


@pytest.mark.parametrize("spec", SPECS)
def test_the_encoder_gives_the_models_codeword(tmp_path, spec):
    unit, source = built(tmp_path, "hqc_encoder", spec, MaxLevel=2), random.Random(1)
    ports = ("valid_i", "ready_o", "message_i", "valid_o", "ready_i", "word_o")
    for level in LEVELS:
        p = choose_level(unit, level, spec)
        for message in (source.randbytes(p.k), bytes(p.k), b"\xff" * p.k):
            expected = as_words(reed_muller.encode(p, reed_solomon.encode(p, message)))
            assert exchange(unit, as_words(message), len(expected), ports, 0.3)[0] == expected


@pytest.mark.parametrize("spec", SPECS)
def test_the_hadamard_decoder_agrees_with_the_model_on_noise_and_on_ties(tmp_path, spec):
    unit, source = built(tmp_path, "hqc_rm_decoder", spec, MaxLevel=2), random.Random(2)
    ports = ("valid_i", "ready_o", "word_i", "valid_o", None, "symbol_o")
    for level in LEVELS:
        p = choose_level(unit, level, spec)
        clean = reed_muller.encode(p, bytes(range(256)))
        other = reed_muller.encode(p, source.randbytes(256))
        ties = bytes(a & b for a, b in zip(clean, other, strict=True))
        data = clean + ties + source.randbytes(len(clean))
        expected = list(reed_muller.decode(p, data))
        assert expected[:256] == list(range(256))
        assert exchange(unit, as_words(data), len(expected), ports, 0.4)[0] == expected


@pytest.mark.parametrize("spec", SPECS)
def test_the_outer_decoder_corrects_0_to_t_errors_in_one_time(tmp_path, spec):
    unit, source = built(tmp_path, "hqc_rs_decoder", spec), random.Random(3)
    ports = ("valid_i", None, "symbol_i", "valid_o", "ready_i", "message_o")
    for level in LEVELS:
        p, times = choose_level(unit, level, spec), set()
        patterns = [source.sample(range(p.n1), count) for count in range(p.t + 1)]
        patterns += [range(p.n1), range(p.t), range(p.n1 - p.t, p.n1), [2 * p.t], [p.n1 - 1]]
        for places in patterns:
            message = source.randbytes(p.k)
            word = bytearray(reed_solomon.encode(p, message))
            for place in places:
                word[place] ^= source.randrange(1, 256)
            symbols = [each for symbol in word for each in (symbol, *SYMBOL_PAUSE)]
            decoded, cycles = exchange(unit, symbols, p.k // 8, ports)
            assert decoded == as_words(message) or len(places) > p.t
            times.add(cycles)
        assert len(times) == 1


@pytest.mark.full
@pytest.mark.parametrize("spec", ["5.0", "5.1"])
def test_the_whole_decoder_at_one_level_with_hundreds_of_patterns(tmp_path, spec):
    """Enough for some to meet a discrepancy that is zero by chance, as one step in 256 does."""
    unit, source = built(tmp_path, "hqc_decoder", spec, MaxLevel=0), random.Random(4)
    ports = ("valid_i", "ready_o", "word_i", "valid_o", "ready_i", "message_o")
    p = choose_level(unit, 0, spec)
    for trial in range(20 * (p.t + 1)):
        message = source.randbytes(p.k)
        word = bytearray(reed_solomon.encode(p, message))
        for place in source.sample(range(p.n1), trial % (p.t + 1)):
            word[place] ^= source.randrange(1, 256)
        clean = as_words(reed_muller.encode(p, bytes(word)))
        noisy = [each ^ (source.getrandbits(64) & 0x0101010101010101) for each in clean]
        assert exchange(unit, noisy, p.k // 8, ports, 0.2)[0] == as_words(message)

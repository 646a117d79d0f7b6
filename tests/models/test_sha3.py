"""The SHA-3 model, against FIPS 202's algorithms written out plainly."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pqhw_models.draws import Draws
from pqhw_models.interface import InputError
from pqhw_models.sha3.operation import FUNCTIONS, MAX_OUTLEN

OPERATIONS = {kind.name: kind({}, {}) for kind in FUNCTIONS}

# The capacity in bits, the suffix with the first bit of the padding, and the digest in bytes.
STANDARD = {
    "sha3-256": (512, 0x06, 32),
    "sha3-384": (768, 0x06, 48),
    "sha3-512": (1024, 0x06, 64),
    "shake128": (256, 0x1F, None),
    "shake256": (512, 0x1F, None),
}
XY = [(x, y) for y in range(5) for x in range(5)]


def rotate(lane, distance):
    doubled = lane << 64 | lane
    return (doubled >> (-distance % 64)) % 2**64


def permute(state):
    a = {(x, y): state >> 64 * (x + 5 * y) & 2**64 - 1 for x, y in XY}
    lfsr = 1
    for _ in range(24):
        c = [a[x, 0] ^ a[x, 1] ^ a[x, 2] ^ a[x, 3] ^ a[x, 4] for x in range(5)]
        a = {(x, y): a[x, y] ^ c[x - 1] ^ rotate(c[(x + 1) % 5], 1) for x, y in XY}
        x, y = 1, 0
        for t in range(24):
            a[x, y] = rotate(a[x, y], (t + 1) * (t + 2) // 2)
            x, y = y, (2 * x + 3 * y) % 5
        a = {(x, y): a[(x + 3 * y) % 5, x] for x, y in XY}
        a = {(x, y): a[x, y] ^ (~a[(x + 1) % 5, y] & a[(x + 2) % 5, y]) for x, y in XY}
        for j in range(7):
            a[0, 0] ^= (lfsr & 1) << 2**j - 1
            lfsr = lfsr << 1 ^ (0x171 if lfsr & 0x80 else 0)
    return sum(a[x, y] << 64 * (x + 5 * y) for x, y in XY)


def sponge(message, capacity, suffix, outlen):
    rate = 200 - capacity // 8
    padded = bytearray([*message, suffix, *bytes(-(len(message) + 1) % rate)])
    padded[-1] |= 0x80
    state = 0
    for start in range(0, len(padded), rate):
        state = permute(state ^ int.from_bytes(padded[start : start + rate], "little"))
    output = b""
    while len(output) < outlen:
        output += state.to_bytes(200, "little")[:rate]
        state = permute(state)
    return output[:outlen]


@given(st.sampled_from(list(STANDARD)), st.binary(max_size=400), st.integers(0, 400))
def test_reference_is_the_standards_sponge(name, message, outlen):
    capacity, suffix, fixed = STANDARD[name]
    inputs = {"msg": message.hex()} | ({} if fixed else {"outlen": outlen})
    OPERATIONS[name].check(inputs)
    expected = sponge(message, capacity, suffix, fixed or outlen)
    assert OPERATIONS[name].reference(inputs) == {"digest": expected.hex()}


@pytest.mark.parametrize("name", STANDARD)
def test_benchmarks_count_the_true_payload_and_its_blocks(name):
    rate = 200 - STANDARD[name][0] // 8
    cases = {case.benchmark: case for case in OPERATIONS[name].cases(Draws(name))}
    for key, blocks in ((name, 1), (f"{name}:long", 100)):
        length = len(cases[key].inputs["msg"]) // 2
        assert cases[key].bits == 8 * length
        assert cases[key].blocks == length // rate + 1 == blocks
    if squeeze := cases.get(f"{name}:squeeze"):
        assert squeeze.bits == 8 * squeeze.inputs["outlen"] == 8 * rate * squeeze.blocks


@pytest.mark.parametrize("name", STANDARD)
def test_cases_are_valid_and_surround_the_block_boundaries(name):
    operation, rate = OPERATIONS[name], 200 - STANDARD[name][0] // 8
    calls = [case.inputs for case in operation.cases(Draws(name))]
    for inputs in calls:
        operation.check(inputs)
    wanted = {*range(9), *range(rate - 8, rate + 9), *range(2 * rate - 8, 2 * rate + 9)}
    assert wanted <= {len(inputs["msg"]) // 2 for inputs in calls}
    if name.startswith("shake"):
        assert wanted <= {inputs["outlen"] for inputs in calls}


@pytest.mark.parametrize(
    ("name", "inputs", "message"),
    [
        ("sha3-256", {}, "input msg is missing"),
        ("sha3-256", {"msg": "", "outlen": 32}, "unknown input 'outlen'"),
        ("sha3-256", {"msg": "abc"}, "msg has an odd number of hex digits"),
        ("sha3-256", {"msg": "0x61"}, "msg is not hex: character 2 is 'x'"),
        ("sha3-256", {"msg": "61 62 "}, "msg is not hex: character 3 is ' '"),
        ("sha3-256", {"msg": "\u0661\u0662"}, "msg is not hex: character 1"),
        ("sha3-256", {"msg": 61}, "msg is 61; it must be a string of hex digits"),
        ("shake128", {"msg": ""}, "input outlen is missing"),
        ("shake128", {"msg": "", "outlen": -1}, "outlen is -1"),
        ("shake128", {"msg": "", "outlen": MAX_OUTLEN + 1}, "an integer from 0 to 16777216"),
        ("shake256", {"msg": "", "outlen": True}, "outlen is True"),
        ("shake256", {"msg": "", "outlen": 32.0}, "outlen is 32.0"),
    ],
)
def test_bad_input_names_the_field(name, inputs, message):
    with pytest.raises(InputError, match=message):
        OPERATIONS[name].check(inputs)

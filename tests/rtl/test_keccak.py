"""The Keccak core. `measure` succeeds only if every test call is right, with and without stalls."""

import hashlib
import json
import random

import pytest

from pqhw_flow.simulate import passes, step
from tests.support.flow import CHECKOUT, edited_tree, execute, measure, pqhw

RATES = {"sha3-256": 136, "sha3-384": 104, "sha3-512": 72, "shake128": 168, "shake256": 136}
PUBLISHED_LUT_CYCLES = 5589 * 29
SAMPLE = {(1, True), (1, False), (3, True)}


def keccak(tree=None, **document):
    return measure(tree, design="keccak", set="fips202", **document)


def shapes():
    for rounds in (1, 2, 3, 4, 6, 8, 12, 24):
        for buffer in (True, False):
            marks = () if (rounds, buffer) in SAMPLE else pytest.mark.full
            yield pytest.param(rounds, buffer, marks=marks)


def digest(call):
    message = bytes.fromhex(call["inputs"]["msg"])
    if call["op"].startswith("sha3"):
        return hashlib.new(call["op"].replace("-", "_"), message).hexdigest()
    return hashlib.new(f"shake_{call['op'][-3:]}", message).hexdigest(call["inputs"]["outlen"])


@pytest.mark.parametrize(("rounds", "buffer"), list(shapes()))
def test_cycles_are_the_readmes(rounds, buffer):
    result = keccak(params={"rounds": rounds, "buffer": buffer}, until="simulate")
    steps = 24 // rounds
    for name, words_out in (("sha3-256", 4), ("sha3-384", 6), ("sha3-512", 8)):
        lanes = RATES[name] // 8
        one, long = result.operations[name], result.operations[f"{name}:long"]
        assert one.cycles == lanes + 1 + steps + words_out
        assert one.compute_cycles == steps + (1 if buffer else lanes)
        assert long.cycles - one.cycles == 99 * (max(lanes, steps) if buffer else lanes + steps)
    for name in ("shake128", "shake256"):
        lanes = RATES[name] // 8
        period = max(lanes + 1, steps) if buffer else lanes + steps
        assert 0 <= result.operations[f"{name}:squeeze"].cycles_per_block - period < 0.5


@pytest.mark.parametrize(
    "rounds", [1, *(pytest.param(each, marks=pytest.mark.full) for each in (2, 3, 4, 6, 8, 12, 24))]
)
def test_cycles_on_the_block_port_are_the_readmes(rounds):
    operations = keccak(params={"rounds": rounds, "port": "block"}, until="simulate").operations
    steps = 24 // rounds
    assert len(operations) == 12
    for key, figures in operations.items():
        blocks = 100 if ":" in key else 1
        assert figures.compute_cycles == 1 + blocks * steps
        assert figures.cycles == figures.compute_cycles + (steps == 1)


def test_a_long_message_takes_at_most_25_cycles_a_block():
    assert keccak(until="simulate").operations["sha3-256:long"].cycles_per_block <= 25


@pytest.mark.parametrize("port", ["lane", "block"])
def test_exec_matches_hashlib_at_every_length_up_to_three_blocks(port):
    source = random.Random(1)
    calls = [
        {
            "op": name,
            "inputs": {"msg": source.randbytes(length).hex()}
            | ({"outlen": 3 * rate + 1 - length} if name.startswith("shake") else {}),
        }
        for name, rate in RATES.items()
        for length in range(3 * rate + 2)
    ]
    calls.append({"op": "shake128", "inputs": {"msg": "AbCd", "outlen": 2**20 + 3}})
    source.shuffle(calls)
    answers = execute("keccak", "--set", "fips202", "-p", f"port={port}", calls=calls)
    assert [answer["outputs"]["digest"] for answer in answers] == [digest(c) for c in calls]


@pytest.mark.parametrize("params", [{"buffer": True}, {"buffer": False}, {"port": "block"}])
def test_any_function_may_follow_any_other_without_a_gap(params, monkeypatch, tmp_path):
    def in_random_order(request):
        calls = passes.make_calls(request)
        return random.Random(2).choices(calls, k=1000)

    monkeypatch.setenv("PQHW_STAGE_CACHE", str(tmp_path))
    monkeypatch.setattr(step, "make_calls", in_random_order)
    assert keccak(params=params, until="simulate").verification.calls == 1000


def test_the_sponge_does_not_permute_ahead_of_a_shake_that_promises_one_block(tmp_path):
    promise = ".in_one_block_i(!is_shake(mode))", ".in_one_block_i(1'b1)"
    tree = edited_tree(tmp_path, "keccak/keccak.sv", *promise, tree=CHECKOUT / "rtl/cores")
    calls = [{"op": "shake128", "inputs": {"msg": "01", "outlen": n}} for n in (168, 1, 161, 0)]
    answers = execute("keccak", "--set", "fips202", "--rtl", tree, calls=calls)
    assert [answer["outputs"]["digest"] for answer in answers] == [digest(c) for c in calls]
    assert {answer["compute_cycles"] for answer in answers} == {25}


def test_exec_refuses_bad_hex_naming_the_line_and_the_field():
    line = json.dumps({"op": "sha3-256", "inputs": {"msg": "6g"}})
    done = pqhw("exec", "keccak", "--set", "fips202", stdin=f"\n{line}\n")
    assert done.returncode == 2
    assert "line 2: msg is not hex" in done.stderr


@pytest.mark.full
def test_lut_cycles_beat_the_published_core():
    result = keccak(target="xc7")
    budget = 0.85 * PUBLISHED_LUT_CYCLES
    assert result.area.lut * result.operations["sha3-256:long"].cycles_per_block <= budget
    assert result.area.lut * result.operations["sha3-256"].compute_cycles <= budget


@pytest.mark.full
def test_the_block_port_beats_the_published_area_cycles_with_its_transfers():
    result = keccak(params={"port": "block"}, target="xc7", by_module=False, verify_netlist=True)
    assert 4 * result.operations["sha3-256"].area_cycles <= 0.95 * PUBLISHED_LUT_CYCLES

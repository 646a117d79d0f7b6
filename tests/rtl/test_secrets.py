"""The complete schemes keep their secrets, and the flow catches each fault put into them."""

import re

import pytest

from pqhw_catalog.catalog import load_catalog
from tests.support.faults import tree_with, verdict_against
from tests.support.flow import execute

pytestmark = pytest.mark.full

SETS = {
    "ml-kem": "ml-kem-512",
    "ntru": "ntruhps2048509",
    "hqc": "hqc-1",
    "cross": "cross-rsdp-1-fast",
    "ml-dsa": "ml-dsa-44",
    "slh-dsa": "slh-dsa-shake-128f",
    "phoenix": "ml-kem-512",
}
SCHEMES = ("ml-kem", "ntru", "hqc", "cross", "ml-dsa")
OUTLET, INLET = "common/stream_outlet.sv", "common/packet_inlet.sv"


def verdict(folder, design, *edits):
    return verdict_against(tree_with(folder, *edits), design=design, set=SETS[design])


def test_every_complete_scheme_declares_secrets():
    designs = load_catalog().designs
    assert all(designs[name].manifest.secrets for name in (*SETS, "keccak"))


@pytest.mark.parametrize("design", SETS)
def test_a_port_that_shows_data_between_beats_is_caught(tmp_path, design):
    registered = (OUTLET, "rst_i || (ready_o && !sent[i])", "rst_i")
    gated = (OUTLET, "sent[i] ? data_i", "1'b1 ? data_i")
    assert "m_axis_tdata is not zero" in verdict(tmp_path, design, registered, gated)


@pytest.mark.parametrize("design", SCHEMES)
@pytest.mark.parametrize(
    "comparison",
    ["s_axis_tlast && !is_last_beat", "!s_axis_tlast && is_last_beat"],
    ids=["takes-long-fields", "takes-short-fields"],
)
def test_a_core_that_takes_a_wrong_length_is_caught(tmp_path, design, comparison):
    edit = (INLET, "s_axis_tlast != is_last_beat || wrong_keep", comparison)
    # Signatures of a wrong length are among the ordinary calls, which come first.
    caught_in = r'malformed pass|call "[^"]*short|call "a signature of \d+ bytes'
    assert re.search(caught_in, verdict(tmp_path, design, edit))


@pytest.mark.parametrize("design", ["ml-kem", "ntru", "cross", "ml-dsa"])
def test_a_core_that_takes_an_unknown_operation_is_caught(tmp_path, design):
    # known_i must still refuse ML-DSA's long context, which is tried first.
    fault = "any_length_i ? !known_i : wrong_length && known_i"
    edit = (INLET, "wrong_length || !known_i", fault)
    assert "a call with the unknown tuser" in verdict(tmp_path, design, edit)


@pytest.mark.parametrize("design", SCHEMES)
def test_a_memory_that_the_wipe_misses_is_caught(tmp_path, design):
    # One kind of memory only: a fault that is caught in one would hide a miss in the other.
    memory = "common/wide_ram.sv" if design == "hqc" else "common/wipeable_ram.sv"
    message = verdict(tmp_path, design, (memory, "write_i || wipe_i.active", "write_i"))
    assert "wipe pass: the wiped state still depends on the call's data" in message


def test_one_word_that_the_wipe_misses_is_caught(tmp_path):
    edit = ("phoenix/phoenix_wiper.sv", "wipe.active && !wipe", "wipe.address != 3 && !wipe")
    assert "u_ram.gen_any_style.words_q" in verdict(tmp_path, "phoenix", edit)


@pytest.mark.parametrize(
    ("design", "op", "right", "wrong"),
    [
        ("ml-kem", "encaps", {"pk": 800, "coins": 32}, {"pk": 832}),
        ("ml-kem", "keygen", {"coins": 64}, {"coins": 63}),
        ("hqc", "encaps", {"pk": 2241, "coins": 32}, {"pk": 2273}),
        ("ntru", "decaps", {"sk": 935, "ct": 699}, {"sk": 927}),
        ("cross", "sign", {"sk": 32, "msg": 3, "coins": 48}, {"coins": 0}),
        ("ml-dsa", "sign", {"sk": 2560, "msg": 3, "coins": 32}, {"coins": 0}),
        ("ml-dsa", "sign", {"sk": 2560, "msg": 3, "coins": 32}, {"ctx": 256}),
        ("slh-dsa", "sign", {"sk": 64, "msg": 3, "coins": 16}, {"coins": 0}),
        ("slh-dsa", "sign", {"sk": 64, "msg": 3, "coins": 16}, {"ctx": 256}),
    ],
)
def test_exec_unchecked_reports_a_refusal_and_goes_on(design, op, right, wrong):
    def call(sizes):
        return {"op": op, "inputs": {name: "01" * size for name, size in sizes.items()}}

    calls = [call(right), call(right | wrong), {"op": "wipe", "inputs": {}}, call(right)]
    before, refused, wiped, after = execute(
        design, "--set", SETS[design], "--unchecked", calls=calls
    )
    assert refused["outputs"] == {}
    assert refused["error"]
    assert (wiped["outputs"], "error" in wiped) == ({}, False)
    assert before["outputs"]
    assert after == before

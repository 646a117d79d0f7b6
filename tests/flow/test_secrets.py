"""The checks for cores that handle secrets catch each fault, on the designs that build quickest."""

import json

import pytest

from pqhw_flow.simulate.variables import Variable
from tests.support.faults import tree_with, verdict_against
from tests.support.flow import TINY_TREE, measure, pqhw, tiny_cycles

TINY = "tiny/tiny.sv"
DECLARES_SECRETS = ("tiny/design.toml", "max_cycles = 2000", "max_cycles = 2000\nsecrets = true")
GUARDS_PORT = (TINY, "16'(acc_q);", "m_axis_tvalid ? 16'(acc_q) : '0;")
KECCAK = {"design": "keccak", "set": "fips202"}


def tiny_with(folder, *edits):
    return tree_with(folder, *edits, tree=TINY_TREE)


def test_stray_data_is_only_reported_for_a_design_without_secrets():
    verification = measure(TINY_TREE, set="saber", until="simulate").verification
    assert not verification.port_check.zero_outside_beats
    assert 'mul, call "random 1", clean pass: byte ' in verification.port_check.first_fault
    assert verification.secrets_checks is None


def test_stray_data_is_a_verdict_for_a_design_with_secrets(tmp_path):
    message = verdict_against(tiny_with(tmp_path, DECLARES_SECRETS), set="saber")
    assert "while m_axis_tvalid is low, and the design declares secrets" in message


@pytest.mark.parametrize(
    ("moment", "name"),
    [("!m_axis_tready && !rst_i && state_q == Wait", "stalls"), ("rst_i", "reset")],
)
def test_stray_data_is_seen_in_every_pass(tmp_path, moment, name):
    shows = (
        TINY,
        "16'(acc_q);",
        f"m_axis_tvalid || (state_q == Sum || state_q == Wait) && {moment} ? 16'(acc_q) : '0;",
    )
    message = verdict_against(tiny_with(tmp_path, DECLARES_SECRETS, shows), set="saber")
    assert f"{name} pass: byte " in message


def test_the_further_passes_change_no_figure(tmp_path):
    tree = tiny_with(tmp_path, DECLARES_SECRETS, GUARDS_PORT)
    result = measure(tree, set="saber", until="simulate")
    assert result.operations["mul"].cycles == tiny_cycles(256, 1)
    assert result.verification.port_check.zero_outside_beats
    checks = result.verification.secrets_checks
    assert (checks.refused_calls, checks.resets, checks.wipe) == (0, 3, None)


def test_a_register_that_only_power_up_clears_is_caught(tmp_path):
    reset = "if (rst_i) {a_degree_q, b_degree_q, c_degree_q} <= {3{Top}};"
    declaration = "degree_t a_degree_q, b_degree_q, c_degree_q;"
    tree = tiny_with(
        tmp_path,
        DECLARES_SECRETS,
        GUARDS_PORT,
        (TINY, reset, "if (rst_i) {a_degree_q, b_degree_q} <= {2{Top}};"),
        (TINY, declaration, "degree_t a_degree_q, b_degree_q, c_degree_q = Top;"),
        (TINY, "if (sent) c_degree_q", "if (sent && !rst_i) c_degree_q"),
    )
    message = verdict_against(tree, set="saber")
    assert "after a reset in its cycle" in message
    assert "reset pass" in message


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (
            ("common/stream_outlet.sv", "sent[i] ? data_i", "valid_i ? data_i"),
            "while its bit of m_axis_tkeep is low",
        ),
        (
            ("keccak/keccak_inlet.sv", "s_axis_tkeep[3] && s_axis_tlast", "s_axis_tlast"),
            "shake128 with 3 bytes of outlen, not 4",
        ),
        (
            ("keccak/keccak_inlet.sv", "user <= Shake256 && ", ""),
            "a call with the unknown tuser",
        ),
        (
            ("keccak/keccak.sv", "rst_i || discards;", "rst_i || (discards && refused);"),
            "still depends on the call's data, in keccak.gen_lanes.u_sponge.",
        ),
    ],
    ids=["masked-bytes", "short-field", "unknown-operation", "wipe"],
)
def test_a_fault_in_keccak_is_caught(tmp_path, edit, words):
    assert words in verdict_against(tree_with(tmp_path, edit), **KECCAK)


def test_the_wipe_check_sees_into_modules_that_are_not_inlined(tmp_path):
    """The leftover is an unpacked struct with a name long enough for Verilator to shorten it."""
    name = "leftover" + "_x" * 80
    keeper = f"""module keeper (input logic clk_i, input logic take_i, input logic [7:0] data_i,
                                output logic odd_o);
      /* verilator no_inline_module */
      typedef struct {{ logic [7:0] low; logic [15:0] high; }} kept_t;
      kept_t {name};
      always_ff @(posedge clk_i) if (take_i) {name} <= '{{data_i, 16'({name}.low)}};
      assign odd_o = ^{name}.high;
    endmodule
    module keccak
"""
    user = """logic odd;
      keeper u_keeper (.clk_i, .take_i(message_valid), .data_i(s_axis_tdata[7:0]), .odd_o(odd));
      assign sends_reply = reply_valid && discards && !(odd && rst_i);"""
    tree = tree_with(
        tmp_path,
        ("keccak/keccak.sv", "module keccak\n", keeper),
        ("keccak/keccak.sv", "assign sends_reply = reply_valid && discards;", user),
    )
    assert "keccak.u_keeper.leftover_x" in verdict_against(tree, **KECCAK)


def test_a_trace_that_varies_is_seen_though_the_total_does_not(tmp_path):
    leak = (
        "phoenix/phoenix.sv",
        "assign {busy_o[1], converter_read,",
        "assign busy_o[1] = busy_o[0] && hi_word[0];\nassign {converter_read,",
    )
    params = {"modes": "ntt", "butterflies": 1}
    tree = tree_with(tmp_path, leak)
    result = measure(tree, design="phoenix", set="ml-kem-512", params=params, until="simulate")
    checks = result.verification.timing_checks
    assert {(each.independent, each.same_cycles) for each in checks} == {(False, True)}


def test_run_shows_the_checks():
    done = pqhw("run", "keccak", "--until", "simulate")
    assert "tdata is zero outside tvalid and tkeep" in done.stdout
    assert "refuses 11 malformed calls, and recovers from" in done.stdout
    assert "the same state after" in done.stdout


def test_only_a_design_with_secrets_offers_wipe(tmp_path):
    wipe = json.dumps({"op": "wipe", "inputs": {}})
    assert json.loads(pqhw("exec", "keccak", stdin=wipe).stdout)["outputs"] == {}
    tree = tree_with(tmp_path, ("keccak/design.toml", "secrets = true", ""))
    assert pqhw("exec", "keccak", "--rtl", tree, stdin=wipe).returncode == 2


@pytest.mark.parametrize(
    ("inputs", "words"),
    [
        ({"pk": "0g", "coins": ""}, "pk is not hex"),
        ({"pk": "000", "coins": ""}, "pk has an odd number of hex digits"),
        ({"pk": 5, "coins": ""}, "pk is 5"),
        ({"pk": ""}, "input coins is missing"),
    ],
)
def test_unchecked_lifts_only_the_check_of_lengths(inputs, words):
    call = json.dumps({"op": "encaps", "inputs": inputs})
    done = pqhw("exec", "ml-kem", "--set", "ml-kem-512", "--unchecked", stdin=call)
    assert done.returncode == 2
    assert words in done.stderr


@pytest.mark.parametrize(
    ("variable", "name"),
    [
        (Variable("TOP", "core__DOT__gen__BRA__2__KET____DOT__key_q"), "core.gen[2].key_q"),
        (Variable("TOP", "core__DOT____Vcellout__u_ram__data_o"), "core.u_ram.data_o"),
        (Variable("TOP__core__DOT__u_lane", "__PVT__sum_q"), "core.u_lane.sum_q"),
    ],
)
def test_a_variable_is_named_as_in_the_rtl(variable, name):
    assert variable.rtl_name == name

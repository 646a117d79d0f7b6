"""A gate fails when a security check that held in the base no longer does."""

import pytest

from pqhw_analysis.gate.security import lost_checks
from pqhw_catalog.reports import PortCheck, SecretsChecks, TimingCheck, WipeCheck
from pqhw_catalog.result import Verification
from tests.gate.test_rules import result, verdict

TIMING = TimingCheck(operation="mul", varied="the key", calls=4, independent=True, same_cycles=True)
TRACE_VARIES = TIMING.model_copy(update={"independent": False})
TOTAL_VARIES = TRACE_VARIES.model_copy(update={"same_cycles": False})
SECRETS = SecretsChecks(refused_calls=6, resets=3, wipe=WipeCheck(cycles=9, comparisons=2))
ALL_HOLD = {
    "timing_checks": (TIMING,),
    "port_check": PortCheck(zero_outside_beats=True, first_fault=None),
    "secrets_checks": SECRETS,
}
LOSSES = {
    "trace": (
        {"timing_checks": (TRACE_VARIES,)},
        "the timing of mul is independent of the key in the base, but no longer",
    ),
    "timing-unchecked": (
        {"timing_checks": ()},
        "the timing of mul is independent of the key in the base, but that is no longer checked",
    ),
    "port": (
        {"port_check": PortCheck(zero_outside_beats=False, first_fault="mul")},
        "m_axis_tdata is zero outside tvalid and tkeep in the base, but no longer",
    ),
    "secrets-undeclared": (
        {"secrets_checks": None},
        "the core refuses malformed calls in the base, but that is no longer checked",
    ),
    "wipe-gone": (
        {"secrets_checks": SECRETS.model_copy(update={"wipe": None})},
        "wipe clears the core in the base, but that is no longer checked",
    ),
}


def checked(**changes):
    plain = result()
    verification = plain.verification.model_copy(update=ALL_HOLD | changes)
    return plain.model_copy(update={"verification": verification})


@pytest.mark.parametrize("loss", LOSSES)
def test_a_check_that_held_must_still_hold(loss):
    changes, reason = LOSSES[loss]
    report = verdict(checked(**changes), checked())
    assert report.status == "failed"
    assert reason in report.reasons


@pytest.mark.parametrize("loss", LOSSES)
def test_a_check_that_did_not_hold_in_the_base_fails_nothing(loss):
    weak = checked(**LOSSES[loss][0])
    assert verdict(weak, weak).status == "passed"
    assert verdict(checked(), weak).status == "passed"
    assert verdict(weak).status == "passed"


def test_the_total_must_stay_constant_even_if_the_trace_already_varies():
    report = verdict(checked(timing_checks=(TOTAL_VARIES,)), checked(timing_checks=(TRACE_VARIES,)))
    assert report.reasons == [
        "the cycle count of mul is independent of the key in the base, but no longer"
    ]


def test_a_base_that_compared_only_totals_claims_nothing_about_traces():
    def checked(check):
        return Verification(calls=4, passes=(), netlist=None, timing_checks=(check,))

    base = checked(TimingCheck(operation="mul", varied="the key", calls=4, independent=True))
    assert lost_checks(checked(TRACE_VARIES), base) == []
    assert lost_checks(checked(TOTAL_VARIES), base) == [
        "the cycle count of mul is independent of the key in the base, but no longer"
    ]

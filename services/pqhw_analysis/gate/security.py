"""The security checks that held in the base, and so must still hold."""

from collections.abc import Iterator

from pqhw_catalog.result import Verification


def lost_checks(head: Verification, base: Verification) -> list[str]:
    """A reason for each check that held in the base, and fails or is not made in the head."""
    now = dict(_checks(head))
    lost = [
        f"{claim} in the base, but {'no longer' if claim in now else 'that is no longer checked'}"
        for claim, held in _checks(base)
        if held and not now.get(claim)
    ]
    declined = [name for name in head.declined_checks if name not in base.declined_checks]
    return lost + [f"it declines {name}, and the base does not" for name in declined]


def _checks(verification: Verification) -> Iterator[tuple[str, bool]]:
    """Each check that was made, as a claim and whether it holds."""
    for check in verification.timing_checks:
        subject = f"of {check.operation} is independent of {check.varied}"
        if check.same_cycles is None:  # The result compared only the totals.
            yield f"the cycle count {subject}", check.independent
        else:
            yield f"the timing {subject}", check.independent
            # A core whose trace already varies must not go on to vary its total as well.
            yield f"the cycle count {subject}", check.same_cycles
    if port := verification.port_check:
        yield "m_axis_tdata is zero outside tvalid and tkeep", port.zero_outside_beats
    if secrets := verification.secrets_checks:
        yield "the core recovers from a reset in mid-call", True
        if secrets.refused_calls:
            yield "the core refuses malformed calls", True
        if secrets.wipe:
            yield "wipe clears the core", True

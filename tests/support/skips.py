"""A pytest plugin that ends a run with the tests that were skipped, and why."""

from collections import Counter, defaultdict
from pathlib import Path

import pytest

SHARED = Path(__file__).parents[3] / "shared"


def shared_file(name):
    """The path of a file under `../shared`. Skips the test if it is missing."""
    if not (SHARED / name).exists():
        missing = f"../shared/{name}" if SHARED.exists() else "../shared"
        pytest.skip(f"{missing} is missing")
    return SHARED / name


def skipped_by_reason(reports):
    """For each reason, how many cases of each test function it skipped."""
    skipped = defaultdict(Counter)
    for report in sorted(reports, key=lambda report: report.nodeid):
        _, _, reason = report.longrepr
        function = report.nodeid.partition("[")[0].partition("@")[0]  # xdist appends "@group".
        skipped[reason.removeprefix("Skipped: ")][function] += 1
    return skipped


def pytest_addoption(parser):
    parser.addoption("--skips-file", type=Path, help="write a line there on what was skipped")


def pytest_terminal_summary(terminalreporter, config):
    skipped = skipped_by_reason(terminalreporter.getreports("skipped"))
    if skipped:
        terminalreporter.section("skipped tests", yellow=True)
    sentences = []
    for reason, functions in skipped.items():
        terminalreporter.line(f"{functions.total()} skipped, because {reason}:")
        for function, count in functions.items():
            terminalreporter.line(f"  {function} ({count})")
        files = ", ".join(dict.fromkeys(function.partition("::")[0] for function in functions))
        sentences.append(f"Skipped {functions.total()} in {files}, because {reason}.")
    if file := config.getoption("--skips-file"):
        file.write_text(" ".join(sentences))

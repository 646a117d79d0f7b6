"""What holds for every bundled design. A new one is covered without an edit here."""

import re

import pytest

from pqhw_catalog.catalog import bundled_tree, load_catalog
from tests.support.flow import measure

DESIGNS = load_catalog().designs


def code_words(markdown):
    return set(re.findall(r"`([\w:-]+)`", markdown))


@pytest.mark.parametrize("name", DESIGNS)
def test_the_readme_covers_every_parameter_and_operation(name):
    readme = (bundled_tree() / name / "README.md").read_text()
    first_cells = re.findall(r"^\| (.*?) \|", readme, re.MULTILINE)
    assert set(DESIGNS[name].manifest.params) <= code_words(" ".join(first_cells))
    assert set(DESIGNS[name].operations) <= code_words(readme)


@pytest.mark.full
@pytest.mark.long
@pytest.mark.parametrize("name", DESIGNS)
def test_the_netlist_passes_the_test_calls(name):
    smallest = min(
        DESIGNS[name].sets, key=lambda each: (each.facts.get("prime_q", 1), each.facts.get("n"))
    )
    result = measure(
        design=name, set=smallest.name, target="xc7", verify_netlist=True, by_module=False
    )
    assert result.verification.netlist in ("xc7", "generic")

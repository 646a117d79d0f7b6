"""What the catalogue says beside the configurations: diagrams and sizes."""

import shutil

import pytest

from pqhw_catalog.catalog import load_catalog
from pqhw_catalog.config import resolve
from pqhw_catalog.describe import describe
from pqhw_catalog.plan import make_plan
from pqhw_catalog.sets import SETS
from pqhw_catalog.sizes import SIZES
from tests.support.flow import TINY_TREE
from tests.support.vectors import vector_cases

FIELDS = {
    "pk": "public_key",
    "sk": "secret_key",
    "ct": "ciphertext",
    "ss": "shared_secret",
    "sig": "signature",
}


@pytest.mark.parametrize("design", describe(load_catalog()), ids=lambda design: design.name)
def test_every_bundled_design_has_a_diagram(design):
    assert design.diagram.count("\n") >= 2
    assert "--" in design.diagram or "\N{BOX DRAWINGS LIGHT HORIZONTAL}" in design.diagram


@pytest.mark.parametrize(
    ("readme", "diagram"),
    [
        (b"```sh\n./pqhw run tiny --set saber\n```\n```\n  a --> b\n```\n```\nc\n```", "  a --> b"),
        (b"```text\r\na\r\nb\xff\r\n```\r\n", "a\nbÿ"),
        (b"```\nnever closed", None),
    ],
)
def test_the_diagram_comes_from_the_readme_and_changes_no_plan(tmp_path, readme, diagram):
    tree = shutil.copytree(TINY_TREE, tmp_path / "cores")
    (tree / "tiny/README.md").write_bytes(readme)
    edited, original = load_catalog(tree), load_catalog(TINY_TREE)
    assert edited.designs["tiny"].diagram == diagram
    config = resolve(original, {"design": "tiny"})
    assert make_plan(edited, config) == make_plan(original, config)


def test_every_set_of_a_scheme_has_sizes():
    assert SIZES.keys() == {name for name, each in SETS.items() if each.level}


@pytest.mark.parametrize(
    ("scheme", "folder", "revision"),
    [
        ("ml-kem", "mlkem", "FIPS 203"),
        ("ntru", "ntru", "round 3"),
        ("cross", "cross", "2.2"),
        ("hqc", "hqc", "5.0"),
        ("hqc", "hqc-v5.1", "5.1"),
    ],
)
def test_the_sizes_are_those_of_the_known_answers(scheme, folder, revision):
    for name in (name for name, each in SETS.items() if each.scheme == scheme):
        case = vector_cases(folder, name)[0]
        (sizes,) = (each for each in SIZES[name] if each.revision == revision)
        known = {field: len(case[key]) // 2 for key, field in FIELDS.items() if key in case}
        assert sizes.model_dump(include=set(FIELDS.values()), exclude_none=True) == known

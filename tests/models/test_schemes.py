"""A scheme is one folder, which is found, checked, and changes nothing about the others."""

import json
import os
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

import pqhw_models
from pqhw_catalog.catalog import CatalogError, bundled_tree, load_catalog, read_catalog
from pqhw_catalog.kem_products import derivation, product_counts
from pqhw_catalog.sets import SCHEMES, SETS, ParameterSet
from pqhw_models.registry import MODELS, SCHEMES_BY_NAME, DefinitionError, Model, read_definitions
from pqhw_models.ring_mul.operation import RingMul
from tests.support.toy_scheme import definition as toy

TESTS = Path(__file__).parents[1]
RELEASED_SETS = json.loads((TESTS / "models/released_sets.json").read_text())


def test_the_released_sets_keep_their_order_and_their_facts():
    sets = [[each.name, each.scheme, each.level, each.facts] for each in SETS.values()]
    assert sets[: len(RELEASED_SETS)] == RELEASED_SETS
    assert SCHEMES[:8] == ("ml-kem", "saber", "ntru", "sntrup", "ntrulpr", "hqc", "cross", "sha3")


@pytest.mark.parametrize(
    ("model", "schemes", "digest"),
    [
        ("comba", ["ml-kem", "saber", "ntru", "sntrup", "ntrulpr"], "f059b5e0"),
        ("cross", ["cross"], "7012a507"),
        ("hqc", ["hqc"], "a458b9e8"),
        ("hqc-mul", ["hqc"], "bab598d9"),
        ("sha3", ["sha3"], "ac5c7588"),
        ("ml-kem", ["ml-kem"], "a25692d4"),
        ("ntru", ["ntru"], "7c7ded68"),
        ("phoenix", ["ml-kem", "hqc"], "4bc820fd"),
        ("phoenix-soc", ["ml-kem", "hqc"], "8c9df0bb"),
        ("ring-mul", ["ml-kem", "saber", "ntru", "sntrup", "ntrulpr"], "71b20bae"),
        ("ring-mul-unified", ["ml-kem", "saber", "ntru", "sntrup", "ntrulpr"], "32307838"),
    ],
)
def test_a_design_keeps_its_released_digest(model, schemes, digest):
    """The RTL is a fixed text, so only a change to the sets or the model can fail this."""
    manifest = (
        f'title = "t"\ntop = "t"\nmodel = "{model}"\nschemes = {json.dumps(schemes)}\n'
        'sources = ["d/t.sv"]\nunits = ["u"]\nmax_cycles = 1\n'
    )
    files = {"d/design.toml": manifest.encode(), "d/t.sv": b"module t; endmodule"}
    assert read_catalog(["d"], files.__getitem__).designs["d"].digest.startswith(digest)


@pytest.mark.parametrize("fact", ["set_code", "cross_code"])
def test_no_two_sets_have_the_same_code_on_the_bus(fact):
    codes = [each.facts[fact] for each in SETS.values() if fact in each.facts]
    assert len(set(codes)) == len(codes) > 1


def test_sets_at_one_level_are_told_apart_by_their_variant():
    for name in ("ntru", "cross"):
        sets = SCHEMES_BY_NAME[name].sets
        assert len({(each.variant, each.level) for each in sets}) == len(sets)


@pytest.mark.parametrize(
    ("name", "counts"),
    [
        ("ml-kem-512", (6, 8)),
        ("ml-kem-768", (12, 15)),
        ("firesaber", (20, 24)),
        ("ntruhrss701", (1, 3)),
        ("sntrup761", (1, 3)),
        ("ntrulpr953", (2, 3)),
        ("hqc-3", ()),
        ("fips202", ()),
    ],
)
def test_product_counts_are_the_schemes_own(name, counts):
    assert tuple(product_counts(SETS[name]).values()) == counts


@pytest.mark.parametrize("level", [None, 2, 3])
def test_an_unknown_scheme_has_no_product_counts(level):
    assert product_counts(ParameterSet("other-65", "other", level)) == {}


def test_only_ntrus_decapsulation_needs_a_large_product():
    assert "mul-large" in derivation(SETS["ntruhrss701"], "decaps-polymuls", 3)
    assert "mul-large" not in derivation(SETS["ntruhrss701"], "encaps-polymuls", 1)
    assert "mul-large" not in derivation(SETS["sntrup761"], "decaps-polymuls", 3)


def test_the_default_design_is_the_complete_core_or_the_schemes_choice():
    catalog = load_catalog()
    defaults = {name: catalog.serving(SETS[name])[0].name for name in ("ml-kem-512", "saber")}
    assert defaults == {"ml-kem-512": "ml-kem", "saber": "xnet"}


@pytest.mark.parametrize(
    ("design", "own", "other"),
    [("ml-kem", "ml-kem", "saber"), ("ntru", "ntru", "sntrup"), ("hqc-mul", "hqc", "cross")],
)
def test_a_design_cannot_name_a_scheme_that_its_model_does_not_check(design, own, other):
    def read(path):
        data = (bundled_tree() / path).read_bytes()
        return data.replace(f'schemes = ["{own}"]'.encode(), f'schemes = ["{other}"]'.encode())

    with pytest.raises(CatalogError) as refusal:
        read_catalog([design], read)
    assert str(refusal.value) == (
        f"{design}/design.toml: the model {design} does not check the scheme {other};"
        f" with this model, choose {own}"
    )


def folder(**names):
    return SimpleNamespace(__name__="pqhw_models.other.definition", **names)


def other_model(**changes):
    return folder(MODELS={"other": replace(toy.MODELS["toy-mul"], **changes)})


def other_scheme(**changes):
    sets = (ParameterSet("other-1", "other", 1),)
    fields = {"name": "other", "aliases": (), "sets": sets} | changes
    return folder(SCHEME=replace(toy.SCHEME, **fields))


@pytest.mark.parametrize(
    ("second", "message"),
    [
        (folder(), "other.definition defines neither SCHEME nor MODELS"),
        (folder(MODELS=toy.MODELS), "the model name toy-mul is defined twice"),
        (other_scheme(aliases=("toy",)), "the scheme name toy is defined twice"),
        (other_scheme(sets=toy.SCHEME.sets), "the set name toy-16 is defined twice"),
        (other_scheme(sets=()), "the scheme other has no sets"),
        (other_scheme(name="third"), "other-1 is listed by third, but its scheme is other"),
        (other_scheme(set_aliases={"o": "toy-16"}), "o names toy-16, not a set of other"),
        (other_model(schemes=None), "the model other must list the schemes"),
        (other_model(schemes=("tyo",)), "lists tyo, which no folder defines"),
        (other_model(needs=frozenset({"k"})), "needs the fact k, which toy-16 lacks"),
    ],
)
def test_a_wrong_definition_is_refused_with_its_cause(second, message):
    with pytest.raises(DefinitionError, match=message):
        read_definitions([toy, second])


def test_a_models_folders_follow_its_imports():
    assert MODELS["comba"].folders == ("comba", "ring_mul")
    assert {"hqc", "ml_kem", "phoenix"} < set(MODELS["phoenix-soc"].folders)
    files = Model((RingMul,), frozenset(), ("sha3",), "hash", False).source_files()
    assert {path.parent.name for path in files} == {"pqhw_models", "sha3"}


def test_a_new_folder_is_a_scheme_that_real_rtl_is_verified_against(tmp_path):
    models = shutil.copytree(pqhw_models.__path__[0], tmp_path / "pqhw_models")
    shutil.copytree(TESTS / "support/toy_scheme", models / "toy")
    manifest = shutil.copytree(TESTS / "cores/tiny", tmp_path / "cores/tiny") / "design.toml"
    text = manifest.read_text().replace('"ring-mul"', '"toy-mul"')
    manifest.write_text(text.replace('["saber", "ntru"]', '["toy"]'))

    search_path = os.pathsep.join([str(tmp_path), *sys.path])
    run = ["run", "tiny", "--set", "toy-16", "--rtl", "cores", "--until", "simulate", "--json"]
    done = subprocess.run(
        [sys.executable, "-m", "pqhw_cli", *run],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": search_path},
        capture_output=True,
        text=True,
        check=False,
    )

    assert done.returncode == 0, done.stderr
    result = json.loads(done.stdout)
    assert (result["config"]["scheme"], result["verified"]) == ("toy", True)
    mul = result["operations"]["mul"]["cycles"]
    derived = {name: figures["cycles"] for name, figures in result["derived"].items()}
    assert derived == {"encaps-polymuls": 2 * mul, "decaps-polymuls": 5 * mul}

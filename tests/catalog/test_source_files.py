"""Which files belong to a design, and what a broken design costs its tree."""

import shutil

import pytest

from pqhw_catalog.catalog import load_catalog
from pqhw_catalog.choices import ConfigError
from pqhw_catalog.config import resolve
from pqhw_catalog.literals import literal, parameter_value
from pqhw_catalog.source_files import SourceError, gather_from_disk
from pqhw_catalog.source_paths import checked_path, matches
from pqhw_catalog.sweep import expand
from pqhw_catalog.upload.archive import read_archive
from pqhw_catalog.upload.tree import tree_of_folder
from tests.support.flow import TINY_TREE


@pytest.mark.parametrize(
    ("pattern", "path", "fits"),
    [
        ("a/*.v", "a/x.v", True),
        ("a/*.v", "a/b/x.v", False),
        ("a/**/*.v", "a/x.v", True),
        ("a/**/*.v", "a/b/c/x.v", True),
        ("a/**/b/*.v", "a/x.v", False),
        ("a/?.v", "a/xy.v", False),
    ],
)
def test_patterns(pattern, path, fits):
    assert matches(pattern, path) == fits


@pytest.mark.parametrize("path", ["../x.v", "/x.v", "a/../x.v", "-f/x.v", 'a"b.v', "$A/x.v", ""])
def test_a_path_that_leaves_the_tree_or_could_steer_a_tool(path):
    with pytest.raises(ValueError, match="a path inside the tree"):
        checked_path(path, patterns=True)


@pytest.mark.parametrize(
    ("text", "written"),
    [
        *(("007", "7"), ("-3", "-3"), ("0x10", "16"), ("true", "1"), ("8'hFF", "8'hFF")),
        *(("4294967296", "33'h100000000"), ("fast", '"fast"'), ('"12"', '"12"')),
    ],
)
def test_a_parameter_value(text, written):
    assert literal(parameter_value(text)) == written


def test_loose_files_bring_what_they_name(tmp_path):
    files = {"p/rtl/t.v": '`include "../inc/h.vh" // "old.vh"', "p/inc/h.vh": '"rom.mem"'}
    files |= {"p/inc/rom.mem": "0", "p/rtl/old.vh": ""}
    for path, text in files.items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_text(text)
    found = gather_from_disk([tmp_path / "p/rtl/t.v"])
    assert list(found.files) == ["rtl/t.v", "inc/h.vh", "inc/rom.mem"]
    assert (found.listed, found.root) == (("rtl/t.v",), tmp_path / "p")
    with pytest.raises(SourceError, match=r"cannot read .*u\.v"):
        gather_from_disk([tmp_path / "u.v"])


def with_neighbour(folder, name, manifest):
    tree = shutil.copytree(TINY_TREE, folder / "cores")
    (tree / name).mkdir()
    (tree / name / "design.toml").write_text(manifest)
    return tree


def test_a_broken_design_keeps_its_error_through_an_upload(tmp_path):
    tree = with_neighbour(tmp_path, "draft", 'top = "draft"')
    for catalog in (load_catalog(tree), read_archive(tree_of_folder(tree).archive()).catalog()):
        assert resolve(catalog, {"set": "saber"}).design == "tiny"
        with pytest.raises(ConfigError, match=r"draft/design\.toml: title"):
            resolve(catalog, {"design": "draft"})
        skipped = expand(catalog, {"design": "all", "set": "saber"}, 100).skipped
        assert [each.config for each in skipped] == [{"design": "draft"}]


@pytest.mark.parametrize("manifest", ['schemes = ["saber"]', "not TOML"])
def test_no_other_design_stands_in_for_a_broken_default(tmp_path, manifest):
    catalog = load_catalog(with_neighbour(tmp_path, "saber", manifest))
    with pytest.raises(ConfigError, match="the default one is broken"):
        expand(catalog, {"set": "saber"}, 100)
    assert resolve(catalog, {"design": "tiny", "set": "saber"}).design == "tiny"


def test_a_named_file_that_links_out_of_the_tree_is_not_uploaded(tmp_path):
    manifest = (TINY_TREE / "tiny/design.toml").read_text().replace("tiny/tiny_ram.sv", "a/a.sv")
    tree = with_neighbour(tmp_path, "a", manifest)
    (tmp_path / "private.txt").write_text("private")
    (tree / "a/a.sv").write_text('"rom.mem"')
    (tree / "a/rom.mem").symlink_to(tmp_path / "private.txt")
    uploaded = tree_of_folder(tree)
    assert b"private" not in uploaded.files.values()
    assert list(uploaded.catalog().designs) == ["tiny"]

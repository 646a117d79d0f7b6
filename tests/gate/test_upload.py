"""Archives and sources that are refused, and those that are not."""

import gzip
import io
import shutil
import tarfile
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pqhw_catalog.catalog import CatalogError, bundled_tree, load_catalog
from pqhw_catalog.upload.archive import MAX_FILES, MAX_UNPACKED_BYTES, read_archive
from pqhw_catalog.upload.rules import check_source
from pqhw_catalog.upload.tree import tree_of_folder
from tests.support.flow import TINY_TREE

TINY = tree_of_folder(TINY_TREE)


def tar(files, links=None, kind=tarfile.SYMTYPE):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w:gz", compresslevel=1) as archive:
        for path, content in {**files, **dict.fromkeys(links or (), b"")}.items():
            entry = tarfile.TarInfo(path)
            entry.size = len(content)
            if links and path in links:
                entry.type, entry.linkname = kind, links[path]
            archive.addfile(entry, io.BytesIO(content))
    return data.getvalue()


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    return data.getvalue()


def inside(folder):
    return {folder + path: content for path, content in TINY.files.items()}


@pytest.mark.parametrize("pack", [tar, zipped])
@pytest.mark.parametrize("folder", ["", "./", "rtl/cores/"])
def test_only_the_manifests_and_their_sources_count(pack, folder):
    others = {f"{folder}tiny/README.md": b"x", f"{folder}tb/tb.sv": b"initial $system(0);"}
    assert read_archive(pack(inside(folder) | others)) == TINY


def test_the_bundled_tree_can_be_uploaded_and_keeps_its_digests():
    tree = read_archive(tree_of_folder(bundled_tree()).archive())
    assert tree.catalog().digests() == load_catalog().digests()


def test_a_link_inside_the_tree_is_followed():
    files = dict(TINY.files)
    files["kept/ram.sv"] = files.pop("tiny/tiny_ram.sv")
    assert read_archive(tar(files, {"tiny/tiny_ram.sv": "../kept/ram.sv"})) == TINY


BAD_ARCHIVES = {
    "up": (lambda: tar(inside("") | {"../x.sv": b""}), "leaves the archive"),
    "absolute": (lambda: tar(inside("") | {"/x.sv": b""}), "leaves the archive"),
    "backslash": (lambda: zipped(inside("") | {"..\\x.sv": b""}), "leaves the archive"),
    "link": (lambda: tar(inside(""), {"tiny/x.sv": "/x"}), "link that leaves"),
    "link up": (lambda: tar(inside("a/"), {"a/tiny/x.sv": "../../x"}), "link that leaves"),
    "hard link": (lambda: tar(inside(""), {"x": "../x"}, tarfile.LNKTYPE), "link that leaves"),
    "twice": (lambda: tar(inside("") | inside("./")), "twice"),
    "two trees": (lambda: tar(inside("a/") | inside("b/")), "trees in 'a' and 'b'"),
    "many": (lambda: tar({str(n): b"" for n in range(MAX_FILES + 1)}), "over 2,000 files"),
    "large": (lambda: gzip.compress(bytes(MAX_UNPACKED_BYTES + 1), 1), "unpacks to over"),
    "large zip": (lambda: zipped({"x": bytes(MAX_UNPACKED_BYTES + 1)}), "unpacks to over"),
    "cut short": (lambda: TINY.archive()[:-200], "not a whole tar"),
    "empty": (lambda: b"", "not a whole tar"),
    "no design": (lambda: tar({"x.sv": b""}), "holds no <design>/design.toml"),
    "no source": (
        lambda: tar({"tiny/design.toml": TINY.files["tiny/design.toml"]}),
        "cannot read tiny/tiny_ram.sv",
    ),
}


@pytest.mark.parametrize(("make", "words"), BAD_ARCHIVES.values(), ids=BAD_ARCHIVES)
def test_a_bad_archive(make, words):
    with pytest.raises(CatalogError, match=words):
        read_archive(make())


@given(st.sampled_from([gzip.decompress(TINY.archive()), zipped(TINY.files)]), st.data())
def test_a_damaged_archive_is_read_or_refused(archive, data):
    damaged = bytearray(archive)
    for place in data.draw(st.lists(st.integers(-200, 200), max_size=4)):
        damaged[place] = data.draw(st.integers(0, 255))
    try:
        assert read_archive(bytes(damaged)).catalog().designs
    except CatalogError:
        return


def test_a_folder_with_a_link_that_leaves_it(tmp_path):
    cores = shutil.copytree(TINY_TREE, tmp_path / "cores")
    (cores / "tiny/tiny_ram.sv").rename(tmp_path / "private.txt")
    (cores / "tiny/tiny_ram.sv").symlink_to(tmp_path / "private.txt")
    with pytest.raises(CatalogError, match="a link that leaves the tree"):
        tree_of_folder(cores)


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ('initial $system("x");', r"\$system"),
        ('initial $c32("x");', r"\$c32"),
        ("initial $fclose(1);", r"\$fclose"),
        ('initial $readmemh("x", m);', r"\$readmemh"),
        ('initial if ($test$plusargs("x"));', r"\$test\$plusargs"),
        ('import "DPI-C" function void f();', "DPI"),
        ('`define KIND "DPI-C"', "DPI"),
        ("`ifdef VERILATOR", "`ifdef"),
        ("// synopsys translate_off", "translate_off"),
        ("/* verilator public */", "verilator public"),
        ("`define JOIN(a, b) a``b", "``"),
        ("`systemc_header", "`systemc_header"),
        ('wire \\a" ; initial $system(0); wire \\b" ;', r"\$system"),
    ],
)
def test_code_that_is_refused_by_name_and_line(code, name):
    with pytest.raises(CatalogError, match=f"^a/b.sv:2: {name} is not allowed"):
        check_source("a/b.sv", f"module b;\n{code}\n".encode())


def test_words_in_comments_strings_and_names_are_no_code():
    text = '// $system\n/* `ifdef */ wire n$system; initial $error("$c"); // verilator lint_off X\n'
    assert check_source("a/b.sv", text.encode()) is None


@pytest.mark.parametrize("folder", ["PKE/", "BZh9/", "KEM/"])
def test_a_plain_tar_is_read_whatever_its_names_and_contents(folder):
    files = inside(folder) | {f"{folder}vendor.zip": zipped({"x": b"x"})}
    assert read_archive(gzip.decompress(tar(files))) == TINY

"""Users' bytes become the text that they typed, however short the file."""

import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pqhw_catalog.catalog import CatalogError, load_catalog
from pqhw_catalog.strict_json import parse_json
from pqhw_catalog.text import bytes_to_text, decode
from tests.support.flow import TINY_TREE, edited_tree

SAVINGS = {
    "utf-8": lambda text: text.encode(),
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "utf-16-le": lambda text: f"\ufeff{text}".encode("utf-16-le"),
    "utf-16-be": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "windows-1252": lambda text: text.encode("cp1252"),
}
WORDS = ["Müller", "µ", "2\N{MULTIPLICATION SIGN}2", "é", "€5", "±½", "São João", "“x”", "a"]


@pytest.mark.parametrize("save", SAVINGS.values(), ids=SAVINGS)
def test_short_files(save):
    for word in WORDS:
        assert decode(save(word)) == word
        assert decode(save(f"label: {word}\r\nb\rc\n\x1a")) == f"label: {word}\nb\nc\n"
        assert parse_json(decode(save(f'{{"label": "{word}"}}'))) == {"label": word}


@given(st.text().filter(lambda text: not text.startswith("\ufeff")))
def test_utf_8_is_never_taken_for_anything_else(text):
    assert bytes_to_text(text.encode()) == text


@given(st.binary())
def test_any_bytes_give_text(data):
    assert isinstance(bytes_to_text(data), str)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-32-be"])
def test_json_is_read_in_each_of_its_own_encodings(encoding):
    assert parse_json('{"label": "Müller"}'.encode(encoding)) == {"label": "Müller"}


@pytest.mark.parametrize("save", SAVINGS.values(), ids=SAVINGS)
def test_a_manifest_keeps_its_digest_however_it_is_saved(tmp_path, save):
    tree = shutil.copytree(TINY_TREE, tmp_path / "cores")
    manifest = tree / "tiny/design.toml"
    manifest.write_bytes(save(f"# Müller\n{manifest.read_text()}".replace("\n", "\r\n")))
    assert load_catalog(tree).digests() == load_catalog(TINY_TREE).digests()


def test_an_empty_file_gives_no_warning(caplog):
    assert (decode(b""), decode("".encode("utf-8-sig")), caplog.text) == ("", "", "")


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("top = ", "top =\N{NO-BREAK SPACE}", "line 3.*no-break spaces"),
        ('top = "tiny"', "top = “tiny”", "line 3.*curly quotes"),
        ("title", "```toml\ntitle", "line 1.*code fence"),
    ],
)
def test_a_pasted_manifest_is_refused_with_the_cause(tmp_path, old, new, words):
    with pytest.raises(CatalogError, match=words):
        load_catalog(edited_tree(tmp_path, "tiny/design.toml", old, new))

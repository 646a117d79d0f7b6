"""The flow and the upload rules read RTL alike, and the tools get the user's bytes."""

import codecs
from types import SimpleNamespace

import pytest

from pqhw_catalog.catalog import CatalogError
from pqhw_catalog.record import digest_bytes
from pqhw_catalog.requests import Source
from pqhw_catalog.upload.rules import check_source
from pqhw_flow.errors import StepError
from pqhw_flow.sources import write_sources


def write(folder, data):
    source = Source(path="a/b.sv", digest=digest_bytes(data))
    write_sources(folder, SimpleNamespace(sources=[source]), {source.digest: data})
    return (folder / "rtl/a/b.sv").read_bytes()


REFUSED = {
    "between escaped names": (b'\nwire \\a" ; initial $fopen(0); wire \\b" ;', r":2: \$fopen"),
    "after an escaped name": (b"\nwire \\a// ; initial $fopen(0);", r":2: \$fopen"),
    "after a number": (b"\ninitial #1ns$fopen(0);", r":2: \$fopen"),
    "after a split comment": (b'/\r* " */ $fopen(0); // "\n', r":1: \$fopen"),
    "after a long comment": (b"/* a\r\n b */\r\n`ifdef X", ":3: `ifdef"),
    "import": (b'\nimport /* c */ "DPI-C" function void f();', ":2: .*DPI"),
    "utf-16": ("module b;\n".encode("utf-16"), ": the tools cannot read UTF-16"),
    "utf-16, unmarked": ("module b;\n".encode("utf-16-le"), ": the tools cannot read UTF-16"),
    "a false mark": (codecs.BOM_UTF16_LE + b"$fopen(0);", ": the tools cannot read UTF-16"),
    "cr": (b"// b\rmodule b;\r", ": its lines end in CR alone"),
}


@pytest.mark.parametrize(("data", "words"), REFUSED.values(), ids=REFUSED)
def test_both_checks_refuse_at_the_same_place(tmp_path, data, words):
    with pytest.raises(StepError, match=f"^a/b.sv{words}"):
        write(tmp_path, data)
    with pytest.raises(CatalogError, match=f"^a/b.sv{words}"):
        check_source("a/b.sv", data)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
def test_only_a_byte_order_mark_is_taken_off(tmp_path, encoding):
    text = '// Müller: $fopen\r\n`include "a/b.sv"\r\ninitial $error("a \\\r\n$fopen");\r\n'
    data = text.encode(encoding)
    check_source("a/b.sv", data)
    assert write(tmp_path, data) == data.removeprefix(codecs.BOM_UTF8)


@pytest.mark.parametrize("rest", ['"other.svh"', "<a/b.sv>", "`NAME", ""])
def test_an_include_must_name_a_listed_file(tmp_path, rest):
    with pytest.raises(StepError, match=r":1: `include .*must name a file"):
        write(tmp_path, f"`include {rest}".encode())

"""The input of `pqhw exec` is read line by line, as it arrives."""

import os

import pytest

from pqhw_cli.input_lines import numbered_lines


@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        ("", "utf-8"),
        ("", "cp1252"),
        *(("\ufeff", name) for name in ("utf-8", "utf-16-le", "utf-16-be")),
    ],
)
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_each_line_is_given_before_the_next_is_written(mark, encoding, end):
    reading, writing = os.pipe()
    lines = numbered_lines(reading)
    os.write(writing, f'{mark}{{"op": 1}}{end}'.encode(encoding))
    assert next(lines) == (1, '{"op": 1}')
    os.write(writing, f"{end}µs{end}".encode(encoding))
    assert next(lines) == (3, "µs")
    os.write(writing, "last\x1a".encode(encoding))
    os.close(writing)
    assert list(lines) == [(4, "last")]
    os.close(reading)

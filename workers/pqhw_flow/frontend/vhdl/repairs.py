"""Makes the Verilog that GHDL writes legal, and equal to the VHDL.

GHDL 2.0 leaves out the `others` of a selection, treats signed shifts and divisions as unsigned,
writes wide constants as strings, and uses Verilog's keywords as names. A repair that a later GHDL
does not need finds nothing to change.
"""

import re
from collections.abc import Iterator, Sequence

from pqhw_flow.errors import StepError
from pqhw_flow.frontend.keywords import KEYWORDS
from pqhw_flow.frontend.vhdl.entities import FOLDER, VhdlLibrary
from pqhw_flow.frontend.words import Word

_SIGNED_REST = r"$unsigned($signed(\2) % $signed(\3))"
_REPAIRS = (
    (r"(= \$signed\(\S+\)) >> ", r"\1 >>> "),
    (r"(= )(\S+) / (\S+); // sdiv", r"\1$signed(\2) / $signed(\3);"),
    (r"(= )(\S+) % (\S+); // srem", rf"\1{_SIGNED_REST};"),
    (
        r"(= )(\S+) % (\S+); // smod",
        rf"\1{_SIGNED_REST} + (|{_SIGNED_REST} && ($signed(\2) < 0) != ($signed(\3) < 0)"
        r" ? \3 : 1'b0);",
    ),
    (
        r"(\w+) <= std_logic_vector\(abs ?(\$signed\(\S+\))\);",
        r"assign \1 = \2 < 0 ? -\2 : \2;",
    ),
    # A signal that nothing drives is left so, for the check that names it.
    (r"assign (\w+) = \d+'bX+; // \(signal\)", r"// \1"),
    # A signal with an initial value only passes on its driver's value.
    (
        r"always @\*\n +(\w+) = (\w+_q); // \(isignal\)\n +initial\n +\1 <?= (\S+);",
        r"always_comb \1 = \2;\n  initial \2 = \3;",
    ),
    (
        r"always @\*\n +(\w+) = (\S+); // \(isignal\)\n +initial\n +\1 <?= \S+;",
        r"always_comb \1 = \2;",
    ),
    (r"(?m)^( +\d+'b[01]+: \w+) <= ", r"\1 = "),
    (r"(initial\n +\w+) <= ", r"\1 = "),
)
_BITS = re.compile(r'"([01XZ]+)"')
_FLOATING_CONSTANT = re.compile(r"localparam ((?:\[\S+\] )?\w+) = \d+'bZ+;")
_SELECTION = re.compile(r"(case \(\S+\)\n(?: +\d+'b[01]+: (\w+) = .*\n)+)( +endcase)")
_OTHERS = re.compile(r"with \S+ select (\w+) <=\n(?:.* when \S+,\n)* +(.*) when others;")
_INTEGER_GENERIC = re.compile(r"\.(\w+)\(32'b")
_PLACE = re.compile(rf" */\* {FOLDER}/(.*):(\d+):\d+ +\*/")
_DRIVEN = re.compile(r" *(?:assign |always_comb |// |\d+'b\d+: )?(\w+)(?: <?= |$)")
_DECLARED = re.compile(r" *\(?(?:wire|reg|output) +(?:\[\S+\] )?(\w+)")

# GHDL writes these as keywords. VHDL reserves the first group too, so those are never names.
_ALWAYS_KEYWORDS = frozenset(
    ("if", "else", "case", "or", "begin", "end", "inout", "endcase", "endmodule", "default")
)
_KEYWORDS_OR_NAMES = frozenset(
    (
        *("module", "input", "output", "wire", "reg", "assign", "always", "always_comb"),
        *("always_latch", "initial", "posedge", "negedge", "parameter", "localparam"),
    )
)


def repaired_words(verilog: str, vhdl: str, library: VhdlLibrary) -> list[Word]:
    """The words of GHDL's Verilog, placed in the user's files. `vhdl` is the same netlist."""
    verilog = _BITS.sub(lambda found: f"{len(found[1])}'b{found[1]}", verilog)
    for pattern, replacement in _REPAIRS:
        verilog = re.sub(pattern, replacement, verilog)
    if not library.has_tri_states:
        # GHDL gives the value Z to a port that nothing assigns, which is no tri-state driver.
        verilog = _FLOATING_CONSTANT.sub(r"wire \1;", verilog)
    others = dict(_OTHERS.findall(vhdl))
    names = set(re.findall(r"\w+", verilog))

    def with_default(found: re.Match[str]) -> str:
        if found[2] not in others:
            raise StepError("tool", f"GHDL did not say what {found[2]} is for `others`")
        return f"{found[1]}default: {found[2]} = {_operand(others[found[2]], names)};\n{found[3]}"

    def as_signed(found: re.Match[str]) -> str:
        return f".{found[1]}(32'sb" if found[1].lower() in library.integers else found[0]

    verilog = _INTEGER_GENERIC.sub(as_signed, _SELECTION.sub(with_default, verilog))
    first_file = library.files[0].path.removeprefix(f"{FOLDER}/")
    modules = re.split(r"(?m)^(?=module )", verilog)
    return [word for module in modules for word in _placed(module.split("\n"), first_file)]


def _operand(text: str, names: set[str]) -> str:
    """Translates a constant or a name of GHDL's VHDL netlist."""
    if filled := re.fullmatch(r"\((\d+) downto 0 => '(.)'\)", text):
        return f"{{{int(filled[1]) + 1}{{1'b{filled[2]}}}}}"
    if text[0] in "\"'":
        return f"{len(text) - 2}'b{text[1:-1]}"
    return text if text in names else text.removeprefix("wrap_")


def _placed(lines: Sequence[str], first_file: str) -> Iterator[Word]:
    """Places each line of a module by the comment above it, and a declaration by its driver."""
    marks = [_PLACE.match(line) for line in lines]
    first = next(filter(None, marks), None)
    here = Word("other", "", first[1], int(first[2])) if first else Word("other", "", first_file, 1)
    places, drivers = [], {}
    for line, mark in zip(lines, marks, strict=True):
        here = Word("other", "", mark[1], int(mark[2])) if mark else here
        places.append(here)
        if driven := _DRIVEN.match(line):
            drivers[driven[1]] = here
    for line, place in zip(lines, places, strict=True):
        declared = _DECLARED.match(line)
        origin = drivers.get(declared[1], place) if declared else place
        words = [word for word in origin.written(line) if word.kind != "comment"]
        for index, word in enumerate(words):
            if word.text in KEYWORDS and not _is_keyword(word, words[index + 1 : index + 2]):
                word = word._replace(text=f"\\{word.text}")
            yield word if index else word._replace(space="\n")


def _is_keyword(word: Word, following: Sequence[Word]) -> bool:
    """Tells the keyword in `reg [3:0] x` from the name in `reg[3:0]` or `reg = x`."""
    if word.text not in _KEYWORDS_OR_NAMES:
        return word.text in _ALWAYS_KEYWORDS
    if not following:
        return word.text in ("initial", "parameter")
    after = following[0]
    return bool(after.space) and after.text != "or" and (after.kind == "name" or after.text in "[@")

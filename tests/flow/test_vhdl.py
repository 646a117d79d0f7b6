"""VHDL, alone or mixed with Verilog, becomes the circuit that it describes."""

import itertools

import pytest

from pqhw_flow import ghdl
from pqhw_flow.errors import StepError
from pqhw_flow.folders import SetupError
from tests.support.circuits import checked, outputs

LIBRARIES = "library ieee; use ieee.std_logic_1164.all; use ieee.numeric_std.all;"


def entity(body, name="t", generics="", declarations="", width=8):
    ports = f"a, Input : in signed(3 downto 0); y : out signed({width} - 1 downto 0)"
    return (
        f"{LIBRARIES} entity {name} is {generics} port ({ports}); end;\n"
        f"architecture rtl of {name} is {declarations} begin\n{body}\nend;\n"
    )


def rest(a, b):
    return a - int(a / b) * b


OPERATIONS = {
    "shift_right(a, to_integer(unsigned(Input(1 downto 0))))": lambda a, b: a >> (b & 3),
    "a / Input": lambda a, b: int(a / b),
    "a mod Input": lambda a, b: a % b,
    "a rem Input": rest,
    "abs a": lambda a, b: abs(a),
    "-a": lambda a, b: -a,
    "a nand Input": lambda a, b: ~(a & b),
    "a xnor Input": lambda a, b: ~(a ^ b),
    "resize(a(1 downto 0) * Input(1 downto 0), 4)": lambda a, b: (
        ((a + 2) % 4 - 2) * ((b + 2) % 4 - 2)
    ),
    "signed(rotate_left(unsigned(a), 1))": lambda a, b: a << 1 | (a & 15) >> 3,
    "a when a < Input else Input": min,
    "reg": lambda a, b: {0: 1, 1: b}.get(a, a),
    "do": lambda a, b: 3 if a == 2 else 9,
    "Rom(to_integer(unsigned(a(2 downto 0))))": lambda a, b: 2 * (a & 7) + 1,
    "Wide(39 downto 36) when a(0) = '1' else Wide(3 downto 0)": lambda a, b: 1 if a & 1 else 10,
}


def test_each_operation_keeps_its_meaning():
    declarations = """
        type table is array (0 to 7) of signed(3 downto 0);
        constant Rom : table := (x"1", x"3", x"5", x"7", x"9", x"b", x"d", x"f");
        signal Wide : signed(39 downto 0) := x"123456789a";
        signal reg, do : signed(3 downto 0);"""
    body = """with a select reg <= x"1" when x"0", Input when x"1", a when others;
        with a select do <= x"3" when x"2", x"9" when others;"""
    for place, text in enumerate(OPERATIONS):
        body += f"y({4 * place + 3} downto {4 * place}) <= {text};\n"
    pairs = list(itertools.product(range(-8, 8), (-7, -2, 1, 3, 4)))
    text = entity(body, declarations=declarations, width=4 * len(OPERATIONS))
    inputs = [{"a": a % 16, "Input": b % 16} for a, b in pairs]
    for (a, b), y in zip(pairs, outputs({"d/t.vhd": text}, inputs=inputs), strict=True):
        for place, (text, right) in enumerate(OPERATIONS.items()):
            assert y >> 4 * place & 15 == right(a, b) % 16, (text, a, b)


GENERICS = """generic (Step : integer := 1; Twice : boolean := false; Mode : string := "add";
    Mask : std_logic_vector(3 downto 0) := "1111");"""
ADD = """y <= resize(a and signed(Mask), 8) + 2 * Step when Twice
    else resize(a, 8) + Step when Mode = "add" else x"00";"""


def test_a_top_entity_takes_generics():
    files = {"d/t.vhd": entity(ADD, "T", GENERICS)}
    parameters = {"STEP": -3, "twice": 1, "Mask": "4'h6"}
    assert outputs(files, inputs=[{"a": 7}], parameters=parameters) == [0]


def test_verilog_gives_each_instance_its_generics_and_vhdl_calls_verilog():
    top = """module t(input [3:0] a, output [39:0] y);
        for (genvar i = 0; i < 2; i++)
          ADDER #(.step(10 * i - 1)) u (.A(a), .input(a), .Y(y[8*i+:8]));
        adder #(5, 1, "add", 4'b0001) v (a, a, y[23:16]);
        adder #(.Mode("off")) w (a, a, y[31:24]);
        outer x (a, a, y[39:32]);
        if (0) adder #(.Step(7)) unused (a, a, );
      endmodule
      module inner #(parameter N = 0) (input [3:0] a, output [7:0] y); assign y = N < 0 ? a : 0;
      endmodule""".replace(".input(", ".\\input (")
    component = """component inner generic (N : integer);
        port (a : in signed(3 downto 0); y : out signed(7 downto 0)); end component;"""
    outer = entity("u : inner generic map (Less) port map (a, y);", "outer", "", component)
    files = {
        "d/t.sv": top,
        "d/adder.vhd": entity(ADD, "Adder", GENERICS),
        "d/outer.vhd": f"library mine, unisim; use mine.p.all; use unisim.vcomponents.all; {outer}",
        "d/unused.vhd": "entity unused is constant broken := 1; end;",
        "d/p.vhdl": "package p is constant Less : integer := -1; end;",
    }
    assert outputs(files, inputs=[{"a": 3}]) == [int.from_bytes([3, 0, 11, 12, 2])]


@pytest.mark.parametrize("generics", ["", "generic (N : natural := (1 + 1));"])
def test_connections_by_position_follow_the_entitys_order(generics):
    mixed = f"""{LIBRARIES} entity mixed is {generics}
        port (Sum : out unsigned(3 downto 0); a, a_b : in unsigned(3 downto 0);
              signal less : out unsigned(3 downto 0); reg : in unsigned(3 downto 0)); end;
        architecture rtl of mixed is begin Sum <= a + reg; less <= a - a_b; end;"""
    top = """module t(input [3:0] a, output [7:0] y);
        mixed u (y[7:4], a, 4'd1, y[3:0], 4'd2); endmodule"""
    assert outputs({"d/t.v": top, "d/mixed.vhd": mixed}, inputs=[{"a": 5}]) == [0x74]


def test_a_port_that_nothing_assigns_is_undriven_and_no_tri_state_bus():
    idle = {"d/idle.vhd": entity("", "idle")}
    top = "module t(input [3:0] a, output [7:0] y); {} endmodule"
    assert checked(idle | {"d/t.v": top.format("idle u (a, a, ); assign y = a;")}) == ()
    with pytest.raises(StepError, match="is used, but nothing drives it"):
        checked(idle | {"d/t.v": top.format("idle u (a, a, y);")})
    (doubt,) = checked({"d/t.vhd": entity("y <= a & a when a = 0 else (others => 'Z');")})
    assert "tri-state" in doubt


def test_vhdl_2008_and_code_for_simulation_alone():
    body = """process (all) begin y <= a & a; end process; -- é
        -- pragma translate_off
        not VHDL
        -- pragma translate_on"""
    assert outputs({"d/t.vhd": entity(body)}, inputs=[{"a": 2}]) == [0x22]


@pytest.mark.parametrize(
    ("body", "declarations", "words"),
    [
        ("y <= nothing;", "", "3:6: .*nothing"),
        ("y <= s & a;", "signal s : signed(3 downto 0);", r"2\b.*\bs\b"),
        ("y <= a & a; y <= Input & a;", "", r"\d\b.*multiple"),
        (
            "process (a) begin if a = 0 then y <= a & a; end if; end process;",
            "",
            r"\d\b.*(latch|loop)",
        ),
        ("", 'file f : std.textio.text open write_mode is "x";', "2: write_mode is not allowed"),
    ],
)
def test_an_error_names_the_users_line(body, declarations, words):
    with pytest.raises(StepError, match=f"d/t.vhd:{words}") as refusal:
        checked({"d/t.vhd": entity(body, declarations=declarations)})
    assert refusal.value.failure.kind == "compile"


def test_without_ghdl_there_is_no_verdict_and_verilog_still_works(monkeypatch):
    def no_apt(*arguments, **options):
        raise SetupError("apt could not fetch it")

    monkeypatch.setattr(ghdl, "_INSTALLED", ())
    monkeypatch.setattr(ghdl, "unpack_packages", no_apt)
    with pytest.raises(StepError, match=r"VHDL needs GHDL: install .*pqhw setup") as refusal:
        checked({"d/t.vhd": entity("y <= a & a;")})
    assert refusal.value.failure.kind == "tool"
    assert checked("module t(input a, output y); assign y = a; endmodule") == ()

"""A parameter that the top module lacks is refused, and none that it has."""

import pytest

from pqhw_catalog.catalog import load_catalog
from pqhw_catalog.requests import Circuit
from pqhw_flow.errors import StepError
from pqhw_flow.frontend.parameters import require_parameters
from pqhw_flow.frontend.units import split_units
from pqhw_flow.frontend.words import parse


def require(text, top, *names):
    circuit = Circuit(top=top, sources=(), parameters=dict.fromkeys(names, 1))
    require_parameters(split_units(parse(text)), circuit)


@pytest.mark.parametrize(
    "declarations",
    [
        "#(parameter A=-1, B = f(X, 2)) (input X);",
        "#(int A = 1, localparam X = 2, parameter logic [X:0] B [2] = '{X, X}) ();",
        "import p::*; #(parameter p::word_t A, B) ();",
        "(X); input X; parameter A = X == 2, B={X, X};",
        "; inner #(X) u (); parameter A = 1; parameter integer B = 2; localparam X = 3;",
    ],
)
def test_every_form_of_declaration(declarations):
    text = f"module m {declarations} endmodule"
    require(text, "m", "A", "B")
    with pytest.raises(StepError, match="m has no parameter X; choose A or B"):
        require(text, "m", "X")


def test_the_bundled_designs_have_all_that_they_set():
    for design in load_catalog().designs.values():
        manifest = design.manifest
        names = [*manifest.set_params, *(each.rtl for each in manifest.params.values() if each.rtl)]
        path = next(path for path in design.files if path.endswith(f"/{manifest.top}.sv"))
        require(design.files[path].decode(), manifest.top, *names)

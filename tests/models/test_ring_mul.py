"""The model of `mul`: its arithmetic, its input checks, its test calls and its bus layout."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pqhw_catalog.sets import SETS
from pqhw_models.draws import Draws
from pqhw_models.interface import InputError
from pqhw_models.ring_mul.operation import RingMul, UnifiedRingMul
from pqhw_models.ring_mul.ring import Ring, multiply

LATTICE_SETS = [name for name, each in SETS.items() if "ring" in each.facts]
SMALL_RING = {"n": 3, "q": 4591, "ring": Ring.PRIME, "small_max": 1, "set_code": 11}


def schoolbook(a, b, q, ring):
    """Every product of two terms, then long division by the modulus."""
    n = len(a)
    product = [0] * (2 * n)
    for i, a_i in enumerate(a):
        for j, b_j in enumerate(b):
            product[i + j] += a_i * b_j
    modulus = {
        Ring.CYCLIC: {n: 1, 0: -1},
        Ring.NEGACYCLIC: {n: 1, 0: 1},
        Ring.PRIME: {n: 1, 1: -1, 0: -1},
    }[ring]
    for shift in reversed(range(n)):
        quotient = product[n + shift]
        for degree, coefficient in modulus.items():
            product[degree + shift] -= quotient * coefficient
    return [c % q for c in product[:n]]


@st.composite
def operands(draw):
    n = draw(st.integers(2, 24))
    q = draw(st.sampled_from([2048, 3329, 4591, 7879, 8192]))
    a = draw(st.lists(st.integers(-q, q), min_size=n, max_size=n))
    b = draw(st.lists(st.integers(0, q - 1), min_size=n, max_size=n))
    return a, b, q


@given(operands(), st.sampled_from(Ring))
def test_multiply_agrees_with_schoolbook(operands, ring):
    assert multiply(*operands, ring) == schoolbook(*operands, ring)


@pytest.mark.parametrize(
    ("ring", "x_cubed"),
    [(Ring.CYCLIC, [1, 0, 0]), (Ring.NEGACYCLIC, [6, 0, 0]), (Ring.PRIME, [1, 1, 0])],
)
def test_x_to_the_n(ring, x_cubed):
    assert multiply([0, 1, 0], [0, 0, 1], 7, ring) == x_cubed


@pytest.mark.parametrize("name", LATTICE_SETS)
def test_reference_agrees_with_schoolbook_at_full_size(name):
    facts = SETS[name].facts
    operation = RingMul(facts, {})
    inputs = next(operation.cases(Draws(name))).inputs
    expected = schoolbook(inputs["a"], inputs["b"], facts["q"], Ring(facts["ring"]))
    assert operation.reference(inputs) == {"c": expected}


@pytest.mark.parametrize("name", LATTICE_SETS)
def test_calls_are_valid_and_include_the_extremes(name):
    facts = SETS[name].facts
    n, q, small = facts["n"], facts["q"], facts["small_max"]
    operation = RingMul(facts, {})
    calls = [case.inputs for case in operation.cases(Draws(name))]
    for inputs in calls:
        operation.check(inputs)
    assert {"a": [small] * n, "b": [q - 1] * n} in calls
    assert {"a": [-small] * n, "b": [q - 1] * n} in calls
    assert set(calls[0]["a"]) == set(range(-small, small + 1))
    for field in "ab":
        values = [inputs[field] for inputs in calls]
        assert [0] * n in values
        assert [0] * (n - 1) + [1] in values


@pytest.mark.parametrize(
    ("inputs", "message"),
    [
        ({"a": [0, 0], "b": [0, 0, 0]}, "a has 2 coefficients; it must have 3"),
        ({"a": [0, -2, 0], "b": [0, 0, 0]}, r"a\[1\] is -2; it must be an integer from -1 to 1"),
        ({"a": [0, 0, 0], "b": [0, 0, 4591]}, r"b\[2\] is 4591; .* from 0 to 4590"),
        ({"a": [0, 0, 0], "b": [-1, 0, 0]}, r"b\[0\] is -1"),
        ({"a": [True, 0, 0], "b": [0, 0, 0]}, r"a\[0\] is True"),
        ({"a": [0, 0, 0], "b": "00"}, "b must be an array of 3 integers"),
        ({"a": [0, 0, 0]}, "input b is missing"),
    ],
)
def test_check_names_the_field(inputs, message):
    with pytest.raises(InputError, match=message):
        RingMul(SMALL_RING, {}).check(inputs)


class Tap:
    """A link that notes what is sent, and answers with the words 3, 2, 1."""

    def __init__(self):
        self.sent = []

    def send(self, data, *, user=0, beat_bytes=None):
        self.sent.append((data.hex(" ", -beat_bytes), user))

    def receive(self, length):
        return bytes.fromhex("0300 0200 0100")[:length]


@pytest.mark.parametrize(
    ("kind", "params", "a_beats", "b_beats", "user"),
    [
        (RingMul, {}, "ff 00 01", "0c03 0b02 0a01", 0),
        (RingMul, {"alpha": 2, "beta": 2}, "00ff 0001", "00000c03 0b020a01", 0),
        (RingMul, {"alpha": 4, "beta": 2, "rotate": "operand"}, "00ff0001", "0a010b02 0c030000", 0),
        (UnifiedRingMul, {"alpha": 4, "beta": 1}, "00ff0001", "0c03 0b02 0a01", 11),
    ],
)
def test_bus_layout(kind, params, a_beats, b_beats, user):
    link = Tap()
    inputs = {"a": [1, 0, -1], "b": [0x10A, 0x20B, 0x30C]}
    assert kind(SMALL_RING, params).drive(link, inputs) == {"c": [1, 2, 3]}
    assert link.sent == [(a_beats, user), (b_beats, user)]
    assert inputs == {"a": [1, 0, -1], "b": [0x10A, 0x20B, 0x30C]}

"""Comba's two operations, against schoolbook multiplication and long division."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pqhw_catalog.sets import SETS
from pqhw_models.comba.operation import LargeMul, SmallMul
from pqhw_models.draws import Draws
from pqhw_models.interface import InputError
from pqhw_models.ring_mul.ring import Ring

X_TO_THE_N = {Ring.CYCLIC: [1], Ring.NEGACYCLIC: [-1], Ring.PRIME: [1, 1]}


def schoolbook(a, b, q, ring):
    n = len(a)
    c = [0] * (2 * n)
    for i, a_i in enumerate(a):
        for j, b_j in enumerate(b):
            c[i + j] += a_i * b_j
    while len(c) > n:
        top = c.pop()
        for degree, coefficient in enumerate(X_TO_THE_N[ring]):
            c[len(c) - n + degree] += top * coefficient
    return [coefficient % q for coefficient in c]


@given(st.data(), st.integers(2, 24), st.sampled_from([3329, 7879, 8192]), st.sampled_from(Ring))
def test_large_product_is_the_schoolbook_one(data, n, q, ring):
    polynomials = st.lists(st.integers(0, q - 1), min_size=n, max_size=n)
    a, b = data.draw(polynomials), data.draw(polynomials)
    operation = LargeMul({"n": n, "q": q, "ring": ring}, {})
    assert operation.reference({"a": a, "b": b}) == {"c": schoolbook(a, b, q, ring)}


@pytest.mark.parametrize("kind", [SmallMul, LargeMul])
@pytest.mark.parametrize("name", ["ml-kem-512", "ntruhps2048509", "sntrup653"])
def test_every_case_is_valid_and_the_schoolbook_product(kind, name):
    facts = SETS[name].facts
    operation = kind(facts, {})
    for case in operation.cases(Draws(name)):
        operation.check(case.inputs)
        expected = schoolbook(case.inputs["a"], case.inputs["b"], facts["q"], facts["ring"])
        assert operation.reference(case.inputs) == {"c": expected}


@pytest.mark.parametrize(
    ("kind", "a", "message"),
    [
        (SmallMul, [2] * 509, r"a\[0\] is 2; it must be an integer from -1 to 1"),
        (LargeMul, [-1] * 509, r"a\[0\] is -1; it must be an integer from 0 to 2047"),
        (LargeMul, [0] * 508 + [2048], r"a\[508\] is 2048"),
        (LargeMul, [0] * 508, "a has 508 coefficients; it must have 509"),
    ],
)
def test_bad_input_names_the_field(kind, a, message):
    with pytest.raises(InputError, match=message):
        kind(SETS["ntruhps2048509"].facts, {}).check({"a": a, "b": [0] * 509})

"""The FAFFT against its definition and a plain carryless product, and the checks on inputs."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pqhw_catalog.sets import SETS
from pqhw_models.interface import InputError
from pqhw_models.phoenix import fafft, field
from pqhw_models.registry import MODELS
from tests.support.carryless import cyclic_product, field_product

ELEMENTS = st.integers(0, 2**32 - 1)
ZEROS = [0] * 256


def operation(model, name, op, **params):
    params = {"conversion": "hardware", "bus": "stream"} | params
    return next(each for each in MODELS[model].offered(SETS[name].facts, params) if each.name == op)


@given(ELEMENTS, ELEMENTS)
def test_the_field_product_is_the_remainder_of_the_carryless_one(a, b):
    assert field.multiply(a, b) == field_product(a, b)


def test_the_basis_is_cantor_s():
    assert [field_product(beta, beta) ^ beta for beta in field.BETA] == [0, *field.BETA[:-1]]
    assert field.BETA[0] == 1


@given(st.integers(0, 2**256 - 1), st.integers(0, 7))
def test_the_transform_evaluates_the_polynomial(polynomial, index):
    point, value = int(field.apply(field.BETA, 1 << 3 + 16 | index)), 0
    for bit in f"{polynomial:b}":
        value = field_product(value, point) ^ int(bit)
    assert fafft.forward(fafft.encode(polynomial, 8))[index] == value


@given(st.data(), st.integers(17, 700))
def test_the_product_is_the_cyclic_one(data, n):
    a, b = (data.draw(st.integers(0, 2**n - 1)) for _ in range(2))
    a_hat, b_hat = (fafft.forward(fafft.encode(f, fafft.points(n))) for f in (a, b))
    assert fafft.decode(fafft.inverse(field.multiply(a_hat, b_hat)), n) == cyclic_product(a, b, n)


@pytest.mark.parametrize(
    ("name", "op", "inputs", "message"),
    [
        ("ml-kem-512", "ntt", {"a": [3329, *ZEROS[1:]]}, r"a\[0\] is 3329"),
        ("ml-kem-512", "pwm", {"a": ZEROS}, "input b is missing"),
        ("ml-kem-768", "dot", {"a": [ZEROS] * 2, "b": [], "e": ZEROS}, "array of 3 polynomials"),
        ("ml-kem-512", "dot", {"a": [ZEROS, [1]], "b": [], "e": ZEROS}, r"a\[1\] has 1 coeff"),
        ("hqc-1", "mul", {"a": "00" * 2208 + "20", "b": ""}, "a has bit 17669 set"),
        ("hqc-3", "mul-elements", {"a": [0] * 2048, "b": []}, "it must have 4096"),
    ],
)
def test_a_bad_operand_is_refused_by_name(name, op, inputs, message):
    conversion = "host" if op == "mul-elements" else "hardware"
    with pytest.raises(InputError, match=message):
        operation("phoenix", name, op, conversion=conversion).check(inputs)


@pytest.mark.parametrize(
    ("name", "op", "key", "inputs", "message"),
    [
        ("ml-kem-512", "keygen", None, {"coins": 32}, "coins has 32 bytes; it must have 64"),
        ("ml-kem-512", "encaps", None, {"pk": 800, "coins": 32}, "pk has a coefficient from 3329"),
        ("ml-kem-512", "decaps", None, {"sk": 1632, "ct": 768}, "sk does not hold the hash"),
        ("hqc-1", "encaps", "standard", {"pk": 2241, "coins": 32, "pk_hat": 1}, "unknown input"),
        ("hqc-1", "decaps", "transformed", {"sk": 2321, "ct": 4433, "sk_hat": 1}, "have 24576"),
        ("hqc-1", "transform-pk", "transformed", {"pk": 1}, "it must have 2241"),
    ],
)
def test_the_host_refuses_a_bad_field_by_name(name, op, key, inputs, message):
    fields = {field: "ff" * size for field, size in inputs.items()}
    with pytest.raises(InputError, match=message):
        operation("phoenix-soc", name, op, key=key).check(fields)

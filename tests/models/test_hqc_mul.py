"""The sparse product's model, against the definition of a cyclic convolution."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pqhw_catalog.sets import SETS
from pqhw_models.draws import Draws
from pqhw_models.hqc.ring import multiply_sparse
from pqhw_models.hqc.sparse_mul import SparseMul
from pqhw_models.interface import InputError

HQC_1 = SparseMul(SETS["hqc-1"].facts, {})
GOOD = {"dense": "00" * 2209, "support": list(range(75))}


def bits_of(text):
    return np.unpackbits(np.frombuffer(bytes.fromhex(text), np.uint8), bitorder="little")


@given(st.data(), st.integers(1, 70))
def test_product_is_the_cyclic_convolution(data, n):
    a = data.draw(st.lists(st.integers(0, 1), min_size=n, max_size=n))
    support = data.draw(st.lists(st.integers(0, n - 1), max_size=12))
    b = [support.count(i) for i in range(n)]
    c = [sum(a[i] * b[(k - i) % n] for i in range(n)) % 2 for k in range(n)]
    product = multiply_sparse(sum(bit << i for i, bit in enumerate(a)), support, n)
    assert product == sum(bit << i for i, bit in enumerate(c))


@pytest.mark.parametrize(
    ("name", "n", "weight"), [("hqc-1", 17669, 75), ("hqc-3", 35851, 114), ("hqc-5", 57637, 149)]
)
def test_every_case_is_valid_and_a_sum_of_rotations(name, n, weight):
    operation = SparseMul(SETS[name].facts, {})
    for case in operation.cases(Draws(name)):
        operation.check(case.inputs)
        dense, support = bits_of(case.inputs["dense"])[:n], case.inputs["support"]
        product = bits_of(operation.reference(case.inputs)["product"])
        assert len(support) == weight
        assert len(set(support)) == weight or "repeated" in case.name
        assert (product[:n] == np.bitwise_xor.reduce([np.roll(dense, p) for p in support])).all()
        assert not product[n:].any()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"dense": "00" * 2208}, "dense has 2208 bytes; it must have 2209"),
        ({"dense": "zz" * 2209}, "dense is not hex"),
        ({"dense": "00" * 2208 + "20"}, "dense has bit 17669 set"),
        ({"dense": [0] * 2209}, "it must be a string of hex digits"),
        ({"support": list(range(66))}, "support has 66 positions; it must have 75"),
        ({"support": [*range(74), 17669]}, r"support\[74\] is 17669; .* from 0 to 17668"),
        ({"support": [-1, *range(74)]}, r"support\[0\] is -1"),
        ({"support": [1.0, *range(74)]}, r"support\[0\] is 1.0"),
        ({"support": "00"}, "support must be an array of 75 positions"),
        ({"sparse": []}, "unknown input 'sparse'"),
    ],
)
def test_bad_input_names_the_field(change, message):
    with pytest.raises(InputError, match=message):
        HQC_1.check(GOOD | change)

"""Every model says all that the author of a core needs."""

import inspect
import re
import sys

import pytest

from pqhw_catalog.catalog import load_catalog
from pqhw_catalog.describe_models import describe_models
from pqhw_models.registry import MODELS
from tests.support.flow import TINY_TREE, pqhw

DESCRIBED = {each.name: each for each in describe_models(load_catalog(TINY_TREE))}


@pytest.mark.parametrize("name", MODELS)
def test_a_model_describes_its_packets_and_the_parameters_that_it_reads(name):
    described, model = DESCRIBED[name], MODELS[name]
    assert described.summary
    for operation in described.operations:
        assert operation.name in model.packets or operation.packets_by_set
    modules = {kind.__module__ for kind in model.operations}
    code = "".join(inspect.getsource(sys.modules[each]) for each in modules)
    read = set(re.findall(r'params(?:\.get\(|\[)"(\w+)"', code))
    assert read <= described.params.keys()


def test_a_model_that_no_design_uses_is_shown():
    text = pqhw("designs", "--rtl", TINY_TREE).stdout
    assert "model ml-kem-ntt" in text
    assert "ml-kem-768: tuser 5; in pk (1184), coins (32); out ct (1088), ss (32)" in text
    assert "may decline   modulus-check" in text

import pytest

from pqhw_catalog.catalog import CatalogError, load_catalog
from pqhw_catalog.choices import ConfigError
from pqhw_catalog.config import resolve
from pqhw_catalog.plan import make_plan
from pqhw_catalog.sweep import expand
from tests.support.flow import TINY_TREE, edited_tree

MANIFEST = "tiny/design.toml"
DEPENDENT = """default = 1

[params.wide]
rtl = "Wide"
values = [false, true]
default = false
needed_by = { saber = true }

[params.drain]
rtl = "Drain"
values = [1, 2]
default = 1
follows = "pause"
only_when = { wide = true }
"""


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('top = "tiny"', 'top = "tiny; shell ls"', "top: .* must be a SystemVerilog name"),
        ('"ring-mul"', '"os.system"', "unknown model 'os.system'; choose .*ring-mul"),
        ('"tiny/tiny.sv"', '"../tiny.sv"', "sources.1: .* must be a path inside the tree"),
        ('"tiny/tiny.sv"', '"tiny/gone.sv"', "cannot read .*gone.sv"),
        ('"saber", "ntru"', '"hqc"', "the model ring-mul does not check the scheme hqc"),
        ('N = "n"', 'N = "wr"', "the set lightsaber has no wr"),
        ("default = 1", "default = 99", "the default must be 1, 2"),
        ("default = 1", 'default = 1\nfollows = "later"', "must be declared before"),
        ("default = 1", 'default = 1\n[synthesis]\necp5 = ["-run x"]', "synthesis.ecp5.0"),
        ("default = 1", 'default = "1"', "or 16, not '1'"),
        ("default = 1", "default = 1\nneeded_by = { saber = [] }", "needed_by must map schemes"),
        ('rtl = "Pause"', 'rtl = "N"', "the module parameter N is set twice"),
        ("max_cycles", "max_cycle", "max_cycles: Field required"),
        ("[set_params]", "[set_params", "line 11"),
    ],
)
def test_a_bad_manifest_is_refused_with_its_cause(tmp_path, old, new, message):
    with pytest.raises(CatalogError, match=message):
        load_catalog(edited_tree(tmp_path, MANIFEST, old, new))


def test_prose_is_no_part_of_a_design_s_fingerprint(tmp_path):
    reworded = load_catalog(edited_tree(tmp_path, MANIFEST, "Tiny test", "Small test"))
    assert reworded.designs["tiny"].digest == load_catalog(TINY_TREE).designs["tiny"].digest


def test_parameters_can_depend_on_the_set_and_on_each_other(tmp_path):
    catalog = load_catalog(edited_tree(tmp_path, MANIFEST, "default = 1\n", DEPENDENT))

    def params(scheme, **given):
        return resolve(catalog, {"scheme": scheme, "params": given}).params

    assert params("ntru") == {"pause": 1, "wide": False}
    assert params("saber", pause=2) == {"pause": 2, "wide": True, "drain": 2}
    assert params("saber", pause=3)["drain"] == 1
    with pytest.raises(ConfigError, match="drain applies only with wide=true"):
        params("ntru", drain=2)
    with pytest.raises(ConfigError, match="wide=false is not offered for lightsaber; choose true"):
        params("saber", wide=False)
    made = expand(catalog, {"set": "hrss701", "params": {"wide": "all", "drain": "all"}}, 100)
    assert ([c.params.get("drain") for c in made.configs], made.skipped) == ([None, 1, 2], [])


def test_a_scheme_can_allow_several_values(tmp_path):
    several = "default = 1\nneeded_by = { saber = [2, 4] }\n"
    catalog = load_catalog(edited_tree(tmp_path, MANIFEST, "default = 1\n", several))
    assert resolve(catalog, {"scheme": "saber"}).params == {"pause": 2}
    with pytest.raises(ConfigError, match="pause=1 is not offered for lightsaber; choose 2 or 4"):
        resolve(catalog, {"scheme": "saber", "parallelism": 1})


def test_a_parameter_of_the_model_alone_leaves_the_netlist_shared(tmp_path):
    catalog = load_catalog(edited_tree(tmp_path, MANIFEST, 'rtl = "Pause"\n', ""))
    one, two = (
        make_plan(catalog, resolve(catalog, {"set": "saber", "parallelism": n})) for n in (1, 2)
    )
    assert one.synthesize == two.synthesize
    assert one.simulate != two.simulate

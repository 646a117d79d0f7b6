import pytest
from hypothesis import given
from hypothesis import strategies as st

from pqhw_catalog.catalog import load_catalog
from pqhw_catalog.choices import ConfigError
from pqhw_catalog.config import FIELDS, resolve
from pqhw_catalog.sweep import expand

CATALOG = load_catalog()


def test_scheme_level_and_parallelism_pick_the_rest():
    config = resolve(CATALOG, {"scheme": "ntru", "level": 1, "parallelism": 2})
    assert (config.design, config.set, config.params["beta"]) == ("ntru", "ntruhps2048509", 2)
    assert (config.target, config.until, config.seeds, config.dsp) == ("ecp5-85", "route", 1, False)


def test_a_scheme_with_no_complete_core_gets_the_multiplier():
    assert resolve(CATALOG, {"scheme": "saber"}).design == "xnet"


def test_a_job_takes_the_first_set_that_fits():
    assert resolve(CATALOG, {"scheme": "ntru", "level": 3}).set == "ntruhps2048677"


def test_an_area_only_target_stops_after_synthesis():
    assert resolve(CATALOG, {"scheme": "saber", "target": "xcup"}).until == "synthesize"


@pytest.mark.parametrize(
    "typed",
    [
        {"set": "Kyber768"},
        {"Set": " ML KEM 768 "},
        {"scheme": "CRYSTALS-Kyber", "Level": "3"},
        {"scheme": "mlkem", "level": 3.0, "label": None, "params": {"Butterflies": "8"}},
    ],
)
def test_spelling_does_not_matter(typed):
    assert resolve(CATALOG, typed) == resolve(CATALOG, {"set": "ml-kem-768"})


@pytest.mark.parametrize(
    ("document", "field", "choice"),
    [
        ({}, "scheme", "ntru"),
        ({"design": "ynet"}, "design", "xnet"),
        ({"set": "ntru509x"}, "set", "ntruhps2048509"),
        ({"design": "xnet", "set": "hqc-1"}, "set", "saber"),
        ({"scheme": "ntru", "level": 2}, "level", 3),
        ({"scheme": "ntru", "level": True}, "level", 1),
        ({"scheme": "ntru", "set": "saber"}, "scheme", "saber"),
        ({"scheme": "ntru", "levle": 1}, "levle", "level"),
        ({"scheme": "ntru", "target": "ice40"}, "target", "xc7"),
        ({"scheme": "ntru", "target": "xc7", "until": "route"}, "until", "synthesize"),
        ({"scheme": "ntru", "until": "simulate", "verify_netlist": True}, "until", "synthesize"),
        ({"scheme": "ntru", "parallelism": -1}, "parallelism", 1),
        ({"scheme": "ntru", "parallelism": [1, 2]}, "parallelism", 1),
        ({"scheme": "ntru", "params": {"delta": 1}}, "params.delta", "sampler"),
        ({"scheme": "saber", "params": {"reduction": "readout"}}, "params.reduction", "beta"),
    ],
)
def test_a_refusal_names_the_field_and_the_choices(document, field, choice):
    with pytest.raises(ConfigError) as refusal:
        resolve(CATALOG, document)
    assert refusal.value.field == field
    assert choice in refusal.value.accepts
    assert str(choice) in str(refusal.value)


def test_a_refusal_can_be_acted_on():
    with pytest.raises(ConfigError) as refusal:
        resolve(CATALOG, {"design": "xnet", "set": "ntruhps2048509", "params": {"beta": 3}})
    assert str(refusal.value) == "xnet: beta=3 is not offered for ntruhps2048509; choose 1, 2 or 4"


@pytest.mark.parametrize(
    ("extra", "message"),
    [
        ({"parallelism": 2, "params": {"beta": 4}}, "parallelism=2 sets beta"),
        ({"Scheme": "saber"}, "given twice"),
        ({"seeds": "1-3"}, "1 to 32, not '1-3'"),
        ({"scheme": "sha3", "parallelism": "1-2"}, "rounds='1-2' is not offered"),
        ({"scheme": "sha3", "parallelism": "2 4"}, "rounds='2 4' is not offered"),
        ({"seeds": 0}, "1 to 32"),
        ({"label": "x" * 201}, "at most 200"),
        ({"label": "a\0b"}, "NUL"),
    ],
)
def test_contradictions_and_excess_are_refused(extra, message):
    with pytest.raises(ConfigError, match=message):
        resolve(CATALOG, {"scheme": "ntru", **extra})


def test_every_resolved_configuration_can_be_submitted_again():
    configs = expand(CATALOG, {"design": "all", "level": 1, "params": "all"}, 100_000).configs
    assert len(configs) > 100
    for config in configs:
        assert resolve(CATALOG, config.model_dump()) == config


_WORDS = st.sampled_from(["all", "ntru", "xnet", "saber", "beta", "xc7", "route", "1"])
_VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5) | _WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_WORDS, inner, max_size=2),
)


@given(st.dictionaries(st.sampled_from(FIELDS), _VALUES, max_size=3))
def test_any_document_is_resolved_or_refused(fields):
    document = {"scheme": "ntru"} | fields
    for attempt in (
        lambda: [resolve(CATALOG, document)],
        lambda: expand(CATALOG, document, 500).configs,
    ):
        try:
            configs = attempt()
        except ConfigError:
            continue
        assert all(config.design in CATALOG.designs for config in configs)

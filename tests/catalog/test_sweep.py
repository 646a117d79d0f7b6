import pytest

from pqhw_catalog.catalog import load_catalog
from pqhw_catalog.choices import ConfigError
from pqhw_catalog.sweep import expand, resolve_again

CATALOG = load_catalog()


def sweep(**document):
    return expand(CATALOG, document, limit=1000)


def test_a_sweep_takes_every_set_that_fits():
    sets = [config.set for config in sweep(scheme="ntru", level=3).configs]
    assert sets == ["ntruhps2048677", "ntruhrss701"]


def test_lists_and_all_multiply():
    made = sweep(design="xnet", set="all", parallelism="all", target=["xc7", "xcup"])
    assert (len(made.configs), made.skipped) == (22 * 3 * 2, [])


def test_one_value_may_stand_for_a_list_and_repeats_count_once():
    assert sweep(set=["saber", "Saber"], parallelism=[2, "2"]) == sweep(set="saber", parallelism=2)


def test_combinations_that_do_not_exist_are_skipped_with_reasons():
    made = sweep(set="saber", parallelism=[2, 3], target=["ecp5-85", "xc7"], until="route")
    assert [(config.parallelism, config.target) for config in made.configs] == [(2, "ecp5-85")]
    assert sorted(each.field for each in made.skipped) == ["parallelism", "parallelism", "until"]
    assert "xc7 gives area only" in next(s.reason for s in made.skipped if s.field == "until")


def test_all_of_a_parameter_that_does_not_apply_is_no_error():
    made = sweep(set=["saber", "sntrup761"], params={"reduction": "all"})
    reductions = [config.params.get("reduction") for config in made.configs]
    assert (reductions, made.skipped) == ([None, "readout", "each-cycle"], [])


@pytest.mark.parametrize(
    "slip",
    [
        {"set": ["saber", "sabre"]},
        {"set": "saber", "params": {"betta": 1}},
        {"set": []},
        {"set": "saber", "params": {"beta": [1, "tow"]}},
    ],
)
def test_a_slip_of_the_pen_refuses_the_whole_sweep(slip):
    with pytest.raises(ConfigError):
        sweep(**slip)


def test_spelling_does_not_change_a_sweep():
    clean = sweep(set="saber", params={"rotate": "operand", "gamma": "all"})
    assert len(clean.configs) == 3
    assert sweep(set="saber", params={"Rotate": "Operand", "gamma": ["ALL"]}) == clean


def test_the_size_is_limited():
    with pytest.raises(ConfigError, match="over 1,000 combinations"):
        sweep(design="all", params="all", target="all", seeds=list(range(1, 33)))


def test_a_retry_skips_what_is_no_longer_offered():
    (kept,) = sweep(design="xnet", set="saber").configs
    gone = kept.model_dump() | {"params": {"beta": 3}, "parallelism": 3}
    retry = resolve_again(lambda revision: CATALOG, [gone, kept.model_dump()])
    assert retry.configs == [kept]
    assert ["beta=3 is not offered" in each.reason for each in retry.skipped] == [True]


def test_a_value_named_all_is_that_value():
    def ops(params):
        sweep = expand(load_catalog(), {"design": "hqc", "level": 1, "params": params}, 1000)
        return {config.params["ops"] for config in sweep.configs}

    assert ops({"ops": "all"}) == {"all"}
    assert ops({"ops": ["all", "keygen"]}) == {"all", "keygen"}
    assert ops("all") == {"all", "keygen", "encaps", "decaps"}

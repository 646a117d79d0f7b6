"""What the overview chooses. The results have made-up figures, and the designs are the bundled."""

import json
import random
from dataclasses import replace
from itertools import product

import pytest

from pqhw_analysis.overview import candidates
from pqhw_analysis.overview.build import Question, make_overview
from pqhw_analysis.overview.candidates import CandidateReader
from pqhw_analysis.overview.goal import Goal
from pqhw_catalog.caps import read_cap
from pqhw_catalog.catalog import load_catalog
from pqhw_catalog.fingerprints.results import tools_fingerprint
from pqhw_catalog.targets import target_named
from pqhw_db.results import store_results
from tests.support.complete_cores import core
from tests.support.reports import SIMULATED

CATALOG = load_catalog()


def store(server, *entries):
    with server.engine.begin() as connection:
        return store_results(connection, entries)


def ask(server, level=1, target="ecp5-85", best="at", caps=(), all_sets=False, catalog=CATALOG):
    caps = list(map(read_cap, caps))
    question = Question(level, target_named(target), Goal(best), caps, all_sets)
    with server.engine.connect() as connection:
        return make_overview(connection, catalog, CandidateReader(), question)


def entries(overview, design="ml-kem"):
    return [e for section in overview.sections for e in section.entries if e.design == design]


def chosen(overview, design="ml-kem"):
    return [each.core and each.core.result_id for each in entries(overview, design)]


def current(server, entry):
    """The same entry, as if today's RTL and tools had given it."""
    toolchain, result = server.workers["route"].toolchain, entry.result
    prints = {"rtl": CATALOG.designs[result.config.design].digest}
    prints["tools"] = tools_fingerprint(toolchain, entry.lineage.recipe_keys)
    checks = result.verification.model_copy(update={"port_check": SIMULATED.port_check})
    changes = {
        "fingerprints": result.fingerprints.model_copy(update=prints),
        "verification": checks,
    }
    return entry.model_copy(update={"result": result.model_copy(update=changes)})


def test_each_figure_picks_its_own_best_and_operations_are_added_up(server):
    small, balanced, fast = store(
        server,
        core("ml-kem-512", 5000, 4000),
        core("ml-kem-512", 8000, 1000),
        core("ml-kem-512", 30_000, 600, 120),
    )
    for best, wanted in (("area", small), ("at", balanced), ("latency", fast), ("clock", fast)):
        assert chosen(ask(server, best=best)) == [wanted]
    (entry,) = entries(ask(server))
    assert (entry.among, entry.ranked_by, entry.measure, entry.core.older) == (3, "at", None, True)
    assert entry.core.totals == pytest.approx(
        {"cycles": 6000, "latency_us": 60, "area_cycles": 48e6, "at": 480}
    )
    assert entry.core.figures.operations["encaps"]["ops_per_second"] == 50_000
    assert list(entry.sizes.values()) == [800, 1632, 768]


def test_only_complete_cores_of_the_level_and_the_family_count(server):
    (complete,) = store(server, core("ml-kem-512", 20_000))
    store(
        server,
        core("ml-kem-512", 100, operations=["encaps"]),
        core("ml-kem-512", 101, changes={"scope": "codesign"}),
        core("ml-kem-512", 102, design="xnet", operations=["mul"], changes={"scope": "multiplier"}),
        core("ml-kem-512", 103, target="artix7-100"),
        core("ml-kem-512", 104, revision="0" * 20),
        core("ml-kem-768", 105),
    )
    (withdrawn,) = store(server, core("ml-kem-512", 106))
    server.sql("update results set withdrawn = 'wrong' where id = :id", id=withdrawn)
    overview = ask(server)
    assert [e.core.result_id for s in overview.sections for e in s.entries if e.core] == [complete]


def test_a_core_that_is_not_alike_stands_apart_with_its_caution(server):
    plain = core("ml-kem-512", 20_000)
    checks = plain.result.verification.model_copy(update={"declined_checks": ("key-check",)})
    ids = store(server, plain, core("ml-kem-512", 9000, changes={"verification": checks}))
    overview = ask(server)
    assert chosen(overview) == ids
    assert [each.core.caution for each in entries(overview)] == [
        None,
        "core that declines key-check",
    ]


def test_an_older_or_luckier_result_of_the_same_circuit_never_wins(server):
    same = {"params": {"butterflies": 8}}
    (today,) = store(server, current(server, core("ml-kem-512", 12_000, seeds=3, **same)))
    store(server, core("ml-kem-512", 9000, seeds=5, **same))
    store(server, current(server, core("ml-kem-512", 12_000, mhz=130, **same)))
    (entry,) = entries(ask(server))
    assert (entry.core.result_id, entry.core.older, entry.among) == (today, False, 1)


def test_a_higher_level_answers_and_further_operations_do_no_harm(server):
    operations = ("keygen", "sign", "verify", "sign-mu", "verify-mu")
    (key,) = store(server, core("ml-dsa-44", 20_000, design="mine", operations=operations))
    for level in (1, 2):
        (entry,) = entries(ask(server, level), "mine")
        assert (entry.level, entry.core.result_id, entry.core.totals["cycles"]) == (2, key, 6000)
    assert entries(ask(server, 3), "mine") == []
    assert [each.set for each in entries(ask(server, 2))] == ["ml-kem-768"]


def test_a_second_design_of_a_scheme_has_its_own_entry(server):
    second = replace(CATALOG.designs["ml-kem"], name="second")
    catalog = replace(CATALOG, designs={**CATALOG.designs, "second": second})
    ids = store(server, core("ml-kem-512", 9000), core("ml-kem-512", 50_000, design="second"))
    overview = ask(server, catalog=catalog)
    assert chosen(overview) + chosen(overview, "second") == ids


def test_the_best_set_stands_for_a_design_unless_all_are_asked_for(server):
    fast, small = store(
        server, core("cross-rsdp-1-fast", 20_000), core("cross-rsdpg-1-small", 20_000, 5000)
    )
    assert chosen(ask(server), "cross") == [fast]
    assert chosen(ask(server, best="signature_bytes"), "cross") == [small]
    assert chosen(ask(server, all_sets=True), "cross") == [fast, small, None, None, None, None]


def test_what_is_missing_can_be_measured(server):
    (hqc,) = entries(ask(server, 3), "hqc")
    assert (hqc.core, hqc.sizes["ciphertext_bytes"]) == (None, 8978)
    assert hqc.measure.config.model_dump(include={"set", "target", "until"}) == {
        "set": "hqc-3",
        "target": "ecp5-85",
        "until": "route",
    }
    assert 300 < hqc.measure.estimate.seconds < 3 * 3600

    for butterflies, cycles in ((4, 1000), (2, 3000)):
        params = {"butterflies": butterflies}
        store(server, core("ml-kem-512", 9000, cycles, None, target="xc7", params=params))
    (unrouted,) = entries(ask(server, target="artix7-100"))
    assert (unrouted.ranked_by, unrouted.core.totals["cycles"]) == ("area_cycles", 6000)
    assert unrouted.measure.config.params["butterflies"] == 4
    assert entries(ask(server, target="xc7"))[0].measure is None


def test_a_core_that_fits_the_part_goes_before_a_better_one_that_does_not(server):
    (large,) = store(server, core("ml-kem-512", 30_000, 100))
    assert "30,000 LUT of 24,288" in entries(ask(server, target="ecp5-25"))[0].core.too_large
    (small,) = store(server, core("ml-kem-512", 9000))
    assert [chosen(ask(server, target=each)) for each in ("ecp5-25", "ecp5-85")] == [
        [small],
        [large],
    ]


def test_a_pair_is_the_best_of_all_that_fit(server):
    draw = random.Random(1)

    def some(set_name):
        sizes = draw.sample(range(5000, 40_000), 12)
        return [
            core(set_name, n, draw.randrange(500, 9000), bram=draw.randrange(40)) for n in sizes
        ]

    kems, signatures = some("ml-kem-512"), some("cross-rsdp-1-fast")
    store(server, *kems, *signatures)
    totals = [
        (
            sum(each.at for one in two for each in one.result.operations.values()),
            sum(one.result.area.lut for one in two),
            sum(one.result.area.bram for one in two),
        )
        for two in product(kems, signatures)
    ]
    verdicts = set()
    for _ in range(12):
        lut, bram = draw.randrange(8000, 60_000), draw.randrange(60)
        (pair,) = ask(server, caps=[f"lut={lut}", f"bram={bram}"]).budget.pairs
        fitting = [at for at, luts, brams in totals if luts <= lut and brams <= bram]
        assert pair.fits == bool(fitting) == (not pair.over)
        if fitting:
            at = pair.kem.core.totals["at"] + pair.signature.core.totals["at"]
            assert at == pytest.approx(min(fitting))
        verdicts.add(pair.fits)
        assert pair.nearly_full == (pair.uses["lut"] > 75_276)
    assert verdicts == {True, False}
    (pair,) = ask(server, target="ecp5-25", best="latency").budget.pairs
    assert pair.nearly_full == (pair.uses["lut"] > 21_859 or pair.uses["bram"] > 50)
    assert ask(server, target="ecp5-25", caps=["lut=1M"]).budget.caps["lut"] == 24_288


def test_a_processor_s_memory_counts_against_the_part_but_is_in_no_figure(server):
    (key,) = store(server, core("ml-kem-512", 5000, design="system"))
    store(server, core("cross-rsdp-1-fast", 9000, bram=10))
    ((document,),) = server.sql("select document from result_documents where result_id = :k", k=key)
    memory = core("ml-kem-512", 100, bram=64).result.area.model_dump()
    text = json.dumps(document | {"processor": {"name": "a processor", "memory": memory}})
    server.sql("update result_documents set document = :t where result_id = :k", t=text, k=key)
    (pair,) = ask(server).budget.pairs
    assert (pair.uses["bram"], pair.uses["lut"], pair.kem.core.figures.circuit["bram"]) == (
        74,
        14_100,
        0,
    )
    assert "64 BRAM of 56" in entries(ask(server, target="ecp5-25"), "system")[0].core.too_large


def test_it_says_when_there_are_too_many_configurations_to_rank(server, monkeypatch):
    monkeypatch.setattr(candidates, "MOST_CANDIDATES", 2)
    store(server, *(core("ml-kem-512", lut) for lut in (5000, 6000, 7000)))
    overview = ask(server)
    assert (len(overview.notes), entries(overview)[0].among) == (1, 2)


def test_the_route_takes_aliases_and_shows_a_design_that_the_catalogue_lacks(server):
    (key,) = store(server, core("ml-kem-768", 9000))
    answer = server.get("/overview", level="L3", target="ecp5", best="latency", max="luts=20k")
    assert (answer["level"], answer["target"]["name"]) == (3, "ecp5-85")
    assert (answer["best"], answer["budget"]["caps"]["lut"]) == ("latency_us", 20_000)
    assert [each["core"]["result_id"] for each in answer["sections"][0]["entries"]] == [key]


def test_a_half_typed_cap_is_reported_and_the_others_apply(server):
    budget = server.get("/overview", typed_max=["luts=20k", "ff=20,", "area=5 GE"])["budget"]
    assert (budget["caps"]["lut"], "area" in budget["caps"]) == (20_000, False)
    assert list(budget["cap_errors"]) == ["ff", "area"]
    assert server.user.get("/overview", params={"typed_max": "cycles=5"}).status_code == 422


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("level", "6"),
        ("target", "ecp6"),
        ("best", "beauty"),
        ("best", "ops_per_second"),
        ("max", "cycles=5"),
        ("max", "area=5 GE"),
        ("max", "lut=many"),
        ("scheme", "hqc"),
    ],
)
def test_a_bad_choice_is_refused_by_name(server, field, value):
    answer = server.user.get("/overview", params={field: value})
    assert (answer.status_code, answer.json()["field"]) == (422, field)

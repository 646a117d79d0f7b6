"""Fronts, budgets and searches by words, from the stored points."""

import csv
import io
import json
from dataclasses import replace

import pytest

from pqhw_api.resources.results.index_cache import IndexCache
from pqhw_catalog.ranking import CAUTIONS
from pqhw_db import stored_points
from pqhw_db.baseline import read_baseline
from pqhw_db.results import store_results
from pqhw_db.stored_points import renew_points
from pqhw_models.registry import SCHEMES_BY_NAME
from tests.support.copies import copy_results
from tests.support.flow import pqhw
from tests.support.frozen import FROZEN

COMBA = {"set": "saber", "target": "ecp5-85", "operation": "mul"}


@pytest.fixture
def frozen(server):
    with server.engine.begin() as connection:
        store_results(connection, read_baseline(FROZEN), bundled=True)
    return server


def ids(server, path="/results", **query):
    return [each["id"] for each in server.get(path, **query)["items"]]


def figure(result, name, operation="mul"):
    return (result["figures"]["circuit"] | result["figures"]["operations"][operation])[name]


def test_the_front_and_the_best_within_a_budget(frozen):
    every = frozen.get("/results", **COMBA)["items"]
    assert len(every) > 3
    for front, (x, y) in {"true": ("area", "latency_us"), "at,ff": ("at", "ff")}.items():
        spots = {each["id"]: (figure(each, x), figure(each, y)) for each in every}
        unbeaten = [
            key
            for key, a in spots.items()
            if not any(b != a and b[0] <= a[0] and b[1] <= a[1] for b in spots.values())
        ]
        assert ids(frozen, **COMBA, front=front) == unbeaten

    most = sorted(figure(each, "lut") for each in every)[1]
    within = [each for each in every if figure(each, "lut") <= most]
    assert ids(frozen, **COMBA, max=f"luts={most:,},bram=1k") == [each["id"] for each in within]
    fastest = min(within, key=lambda each: figure(each, "latency_us"))["id"]
    assert ids(frozen, **COMBA, **{"max.lut": most}, best="Latency") == [fastest]
    assert ids(frozen, **COMBA, best="latency") != [fastest]
    table = frozen.get("/tables", **COMBA, max=f"lut={most}", best="latency")
    assert [row["id"] for row in table["rows"]] == [fastest]


def test_each_group_has_its_own_best(frozen):
    points = frozen.get("/results/points")
    groups = {
        each["operations"]["mul"]["group"]
        for each in points["items"]
        if "mul" in each["operations"]
    }
    assert len(ids(frozen, operation="mul", best="cycles")) == len(groups) > 3


def test_a_result_stays_whole_and_a_table_has_only_its_matching_operations(frozen):
    (result,) = frozen.get("/results", set="ml-kem-512", operation="Decaps")["items"]
    assert (result["matched_operations"], len(result["operations"])) == (["decaps"], 3)
    query = {"set": "ml-kem-512", "max": f"cycles={figure(result, 'cycles', 'encaps')}"}
    text = frozen.user.get("/results", params=query | {"format": "csv"}).text
    assert {row["operation"] for row in csv.DictReader(io.StringIO(text))} == {"keygen", "encaps"}


def test_a_ranked_list_has_pages(frozen):
    found, cursor = [], ""
    while cursor is not None:
        page = frozen.get("/results", operation="mul", limit=4, cursor=cursor)
        found, cursor = [*found, *(each["id"] for each in page["items"])], page["next"]
    assert found == [r["id"] for r in frozen.get("/results")["items"] if "mul" in r["operations"]]


@pytest.mark.parametrize(
    ("query", "field", "cause"),
    [
        ({"max": "area=9k"}, "max", "choose a target, or give the cap its unit"),
        ({"max": "lut"}, "max", "NAME=VALUE"),
        ({"best": "speed"}, "best", "unknown figure 'speed'"),
        ({"front": "lut"}, "front", "two figures"),
        ({"operation": "decpas"}, "operation", "unknown operation 'decpas'"),
    ],
)
def test_a_bad_ranking_is_refused(frozen, query, field, cause):
    answer = frozen.user.get("/results", params=query)
    assert (answer.status_code, answer.json()["field"]) == (422, field)
    assert cause in answer.json()["detail"]


def test_the_command_line_asks_the_same(frozen):
    flags = "--set saber --target ecp5 --operation mul --front --max lut=5k --best at --json"
    done = pqhw("results", *flags.split(), env={"PQHW_URL": frozen.url})
    (wanted,) = ids(frozen, **COMBA, front=True, max="lut=5k", best="at")
    assert [each["id"] for each in json.loads(done.stdout)] == [wanted]


def test_points_that_are_missing_or_stale_are_made_again(frozen, monkeypatch):
    stored, before = "select * from result_points order by serial", ids(frozen, front=True)
    rows = frozen.sql(stored)
    frozen.sql("delete from result_points where serial % 2 = 0")
    frozen.sql("update result_points set version = 'another', circuit = ''")
    monkeypatch.setattr(frozen.service, "index", IndexCache())
    assert ids(frozen, front=True) == before
    with frozen.engine.begin() as connection:
        assert renew_points(connection, renew_points(connection, 0)) is None
    assert frozen.sql(stored) == rows


def test_the_first_result_may_have_no_operation(server, monkeypatch):
    """As that of a design without a model."""
    first, second, *_ = read_baseline(FROZEN)
    bare = first.result.model_copy(update={"operations": {}, "verified": False})
    monkeypatch.setattr(server.service, "index", IndexCache())
    with server.engine.begin() as connection:
        store_results(connection, [first.model_copy(update={"result": bare})], bundled=True)
    assert ids(server, best="area") == []
    with server.engine.begin() as connection:
        store_results(connection, [second], bundled=True)
    assert len(ids(server, best="cycles")) == 1


def test_points_are_stale_once_a_caution_or_a_scheme_s_revision_changes(monkeypatch):
    def version():
        return stored_points._version_with.__wrapped__(())

    first = version()
    monkeypatch.setitem(CAUTIONS, "kem", "new")
    second = version()
    monkeypatch.setitem(SCHEMES_BY_NAME, "hqc", replace(SCHEMES_BY_NAME["hqc"], revision="9"))
    assert len({first, second, version()}) == 3


def test_a_withdrawn_result_leaves_the_ranking_and_comes_back(frozen):
    (best,) = ids(frozen, **COMBA, best="at")
    frozen.sql("update results set withdrawn = 'wrong' where id = :id", id=best)
    assert ids(frozen, **COMBA, best="at") not in ([], [best])
    frozen.sql("update results set withdrawn = null")
    assert ids(frozen, **COMBA, best="at") == [best]


def test_briefs_are_found_by_words_and_aliases(frozen):
    def found(words):
        return ids(frozen, "/results/briefs", q=words)

    kem = ids(frozen, scheme="ml-kem")
    assert kem == found("kyber") == found("mlkem") == found("ML-KEM") != []
    assert found("ecp5 saber lanes=4 comba") == ids(frozen, **COMBA, parallelism=4) != []
    frozen.sql("insert into result_labels values (:id, 'Run_7 of 100%')", id=kem[0])
    assert found("run7 100%") == found(kem[0][:8]) == [kem[0]]
    assert found("kyber xnet") == []


def test_briefs_are_those_of_the_points_and_say_how_many_match(frozen):
    def plain(points):
        for each in points["items"]:
            for figures in each["operations"].values():
                figures["group"] = points["groups"][figures["group"]]
        return points["items"]

    every = plain(frozen.get("/results/points"))
    assert plain(frozen.get("/results/briefs")) == every
    with frozen.engine.begin() as connection:
        copy_results(connection, 3 * len(every))
    few = frozen.user.get("/results/briefs?limit=2")
    assert (len(few.json()["items"]), few.json()["total"]) == (2, 3 * len(every))
    assert (
        frozen.user.get(few.url, headers={"If-None-Match": few.headers["ETag"]}).status_code == 304
    )
    assert frozen.get("/results/briefs", distinct=True)["total"] == len(every)
    assert ids(frozen, "/results/briefs", id=f"{every[3]['id']},gone") == [every[3]["id"]]
    assert ids(frozen, "/results/briefs", verified=False) == []

"""The routes that these pages read, on the same service."""

import pytest

from pqhw_analysis.exports.results import as_csv, as_json, as_latex
from pqhw_api.resources.results.points import Points
from pqhw_catalog.figures import FIGURES
from pqhw_catalog.ranking import CAUTIONS
from pqhw_db.results import StoredResult
from tests.browser.views.shared import results

DIGESTS = ("rtl", "tools")
OWN = ("group", "more", *DIGESTS)


def is_part_of(brief, full):
    if isinstance(brief, dict):
        return all(is_part_of(v, full[k]) for k, v in brief.items() if k not in OWN)
    return brief == full


def test_the_points_are_every_result_in_brief_and_are_sent_once(service):
    answer = service.api.get("/results/points")
    points, full = Points.model_validate_json(answer.text), service.get("/results", limit=1000)
    for brief, result in zip(answer.json()["items"], full["items"], strict=True):
        assert is_part_of(brief, result)
        assert all(result["fingerprints"][name].startswith(brief[name]) for name in DIGESTS)
        for name, figures in brief["operations"].items():
            group = points.groups[figures["group"]]
            assert (group.operation, group.scope) == (name, result["scope"])
            values = result["figures"]["circuit"] | result["figures"]["operations"][name]
            parts = brief | {"operation": figures}
            held = {n: f.read(parts) for n, f in FIGURES.items() if not f.is_computed}
            assert {n: v for n, v in held.items() if v is not None} | figures["more"] == values
    assert len(set(points.groups)) == len(points.groups)
    again = service.api.get("/results/points", headers={"If-None-Match": answer.headers["ETag"]})
    assert (again.status_code, again.content) == (304, b"")


@pytest.mark.parametrize(
    ("changes", "status", "words"),
    [
        ({"ids": ["abc"]}, 404, "there is no result abc"),
        ({"ids": ["\0"]}, 422, "ids: "),
        ({"operation": "sign"}, 422, "has no operation"),
        ({"format": "xlsx"}, 422, "format: "),
        ({"level": 3}, 422, "level: "),
    ],
)
def test_an_export_is_whole_or_refused(service, changes, status, words):
    wanted = {"format": "csv", "ids": [results(service, "mul")[0]["id"]]}
    answer = service.api.post("/results/export", json=wanted | changes)
    assert answer.status_code == status
    assert words in answer.json()["detail"]


@pytest.mark.parametrize("write", [as_csv, as_json, as_latex])
def test_every_export_says_that_a_codesign_leaves_out_the_host(service, write):
    plain = StoredResult.model_validate(results(service, "mul")[0])
    codesign = plain.model_copy(update={"scope": "codesign", "caution": CAUTIONS["codesign"]})
    assert "host's time" not in "".join(write([plain]))
    assert "host's time" in "".join(write([plain, codesign]))

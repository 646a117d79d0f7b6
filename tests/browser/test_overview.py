"""The Overview, held against the API. The service has no worker, so no job ever runs."""

import re

import pytest
from playwright.sync_api import expect

from pqhw_catalog.catalog import bundled_tree
from pqhw_db.baseline import read_baseline, write_baseline
from tests.browser.views.shared import number, rows, settles
from tests.support.complete_cores import core
from tests.support.flow import pqhw
from tests.support.frozen import FROZEN
from tests.support.service import Service

_BARS = """chart => Object.fromEntries([...chart.querySelectorAll("dl > div")].map(row => [
    row.firstChild.firstChild.textContent,
    [...row.querySelectorAll("data")].map(data => [
        Number(data.value), data.parentNode.firstChild.getBoundingClientRect().width]),
]))"""


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    """The frozen results have three KEMs at level 1. The other results' figures are made up."""
    folder = tmp_path_factory.mktemp("overview")
    made_up = [
        core("ml-kem-512", 9000, 9000),
        core("ml-kem-768", 15_000, mhz=None, params={"butterflies": 4}),
        core("cross-rsdp-1-fast", 28_000, 20_000),
        core("cross-rsdp-1-small", 29_000, 60_000),
        core("ml-dsa-44", 20_000, 4_000_000, design="mine"),
    ]
    write_baseline(baseline := folder / "baseline.jsonl", [*read_baseline(FROZEN), *made_up])
    with Service(folder, "--slots", "0", dashboard=True, rtl=bundled_tree()) as service:
        loaded = pqhw("migrate", "--data", service.data, env={"PQHW_BASELINE": str(baseline)})
        assert loaded.returncode == 0, loaded.stderr
        yield service


def shown(dashboard, table):
    return [row["id"] for row in rows(dashboard, table)]


def wanted(service, place, **query):
    """What each row must link to: its result, or its design if it has none."""
    entries = service.get("/overview", **query)["sections"][place]["entries"]
    return [each["core"]["result_id"] if each["core"] else each["design"] for each in entries]


def row_of(dashboard, set_name):
    return dashboard.page.get_by_role("row").filter(has_text=set_name).first


def test_the_first_page_has_each_scheme_s_figures_as_a_table_and_as_bars(dashboard, service):
    dashboard.open()
    regions = {"KEMs": "Key encapsulation (KEMs)", "signatures": "Signatures"}
    for section, (table, region) in zip(
        service.get("/overview")["sections"], regions.items(), strict=True
    ):
        lines = rows(dashboard, table)
        chart = dashboard.region(region).get_by_role("figure", name="Latency").evaluate(_BARS)
        assert any(each["core"] for each in section["entries"])
        for entry, line, bars in zip(section["entries"], lines, chart.values(), strict=True):
            assert entry["set"] in line["Design and parameter set"]
            assert list(map(number, list(line.values())[-3:])) == list(entry["sizes"].values())
            if not entry["core"]:
                assert bars == []
                continue
            result = service.get(f"/results/{line['id']}")
            assert result["older"]
            assert "older" in line["Design and parameter set"]
            own = [result["operations"][each["name"]] for each in section["operations"]]
            assert [value for value, _ in bars] == [each["latency_us"] for each in own]
            for operation, figures in zip(section["operations"], own, strict=True):
                exact = (figures["latency_us"], 1e6 / figures["latency_us"], figures["cycles"])
                cell = map(number, line[operation["title"]].splitlines())
                assert tuple(cell) == pytest.approx(exact, rel=1e-3)
            whole = [
                result["area"]["total"],
                result["timing"]["fmax_mhz"],
                sum(o["at"] for o in own),
            ]
            cells = [number(line[name]) for name in ("Area", "Clock", "Area × time")]
            assert cells == pytest.approx(whole, rel=1e-3)

    kems = dashboard.region(regions["KEMs"]).get_by_role("figure", name="Area", exact=True)
    lengths = [width / area for bars in kems.evaluate(_BARS).values() for area, width in bars]
    assert lengths == pytest.approx([lengths[0]] * 3, rel=0.01)
    expect(dashboard.region("Signatures")).to_contain_text("Logarithmic")
    expect(row_of(dashboard, "ml-dsa-44")).to_contain_text("level 2")
    assert not any("plotly" in url for url in dashboard.requests)


def test_each_choice_is_in_the_link_and_back_undoes_it(dashboard, service):
    page = dashboard.page
    dashboard.open()
    page.get_by_label("Show the configuration with").select_option(label="Smallest area")
    assert wanted(service, 0, best="area") != wanted(service, 0)
    settles(lambda: shown(dashboard, "KEMs"), wanted(service, 0, best="area"), dashboard)
    dashboard.button("Show 5 other sets").click()
    every_set = wanted(service, 1, best="area", all_sets=True)
    settles(lambda: shown(dashboard, "signatures"), every_set, dashboard)
    page.get_by_label("Target").select_option("xc7")
    expect(row_of(dashboard, "ml-kem-512")).to_contain_text("Not measured on this target yet")
    assert page.url == f"{dashboard.url}/?by=area&sets=all&chip=xc7"
    page.go_back()
    page.reload()
    settles(lambda: shown(dashboard, "signatures"), every_set, dashboard)


def test_a_budget_says_which_pairs_fit(dashboard, service):
    page = dashboard.page
    dashboard.open("/?chip=ecp5")
    limit = page.get_by_label("Limit on LUT", exact=True)
    limit.press_sequentially("40,")
    expect(page.get_by_text("Not applied")).to_be_visible()
    limit.press("Backspace")
    limit.press("k")
    pairs = service.get("/overview", max="lut=40000")["budget"]["pairs"]
    expected = [
        (pair["kem"]["core"]["result_id"], pair["fits"], pair["uses"]["lut"]) for pair in pairs
    ]
    assert {fits for _, fits, _ in expected} == {True, False}

    def table():
        lines = rows(dashboard, "pairs")
        return [
            (row["id"], row["Together"].startswith("Fits"), number(row["LUT"])) for row in lines
        ]

    settles(table, expected, dashboard)
    assert page.url.endswith("&cap.lut=40k")
    page.go_back()
    expect(limit).to_have_value("")
    page.go_forward()
    page.get_by_label("Target").select_option("asic-osu018")
    expect(page.get_by_label("Limit on memory bits")).to_be_visible()
    assert "cap." not in page.url


def test_a_missing_clock_is_measured_with_an_estimate_of_its_time(dashboard, service):
    page = dashboard.page
    dashboard.open("/?security=3")
    offer = service.get("/overview", level=3)["sections"][0]["entries"][0]["measure"]
    row = row_of(dashboard, "ml-kem-768")
    expect(row).to_contain_text("2,000 cycles")
    expect(row).to_contain_text(f"Estimate: {offer['estimate']['text']}")
    dashboard.button("Measure the clock", row).click()
    estimate = page.get_by_role("group", name="Estimated time")
    expect(estimate).to_contain_text(re.compile(f"{offer['estimate']['text']}.*route: about"))
    (job,) = service.get("/jobs")["items"]
    assert (job["config"], job["config"]["params"]["butterflies"]) == (offer["config"], 4)
    page.go_back()
    expect(row.get_by_role("link", name="Being measured")).to_have_attribute(
        "href", f"/jobs/{job['id']}"
    )

    dashboard.open("/run?design=ntru&level=1")
    expect(estimate).to_contain_text(re.compile(r"Estimated time: about .*route: about \d+ min"))


def test_a_link_that_cannot_be_answered_says_why(dashboard):
    dashboard.open("/?chip=ecp6&utm_source=mail")
    expect(dashboard.page.get_by_role("alert")).to_contain_text("ecp6")
    dashboard.expect_refusals(422)
    dashboard.page.get_by_role("link", name="Start again").click()
    expect(dashboard.region("Signatures")).to_be_visible()


@pytest.mark.parametrize(("theme", "width"), [("light", 1280), ("dark", 768)])
def test_it_has_no_serious_accessibility_violation(dashboard, violations, theme, width):
    page = dashboard.page
    page.set_viewport_size({"width": width, "height": 1000})
    page.emulate_media(color_scheme=theme)
    dashboard.open("/?cap.lut=40k")
    expect(page.get_by_role("group", name="Table of pairs")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert violations(page) == []

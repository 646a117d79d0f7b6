"""The page's charts and tables, and what the API says that they must hold."""

import re
from itertools import groupby

from playwright.sync_api import expect

from pqhw_catalog.sets import SETS

_MARKS = """chart => (chart.data ?? []).flatMap(trace => (trace.customdata ?? []).map((id, i) => ({
    id, series: trace.name, x: trace.xaxis === "x2" ? null : trace.x[i], y: trace.y[i],
    below: trace.error_y?.arrayminus[i], above: trace.error_y?.array[i]})))"""
_LINES = """(chart, name) => chart.data.filter(trace => trace.name?.startsWith(name))
    .flatMap(trace => trace.x.map((x, i) => [x, trace.y[i]])).filter(([x]) => x !== null)"""
_ROWS = """table => {
    const headings = [...table.tHead.rows[0].cells].map(cell => cell.innerText.split("\\n")[0]);
    return [...table.tBodies[0].rows].map(row => Object.fromEntries([
        ["id", row.querySelector("a")?.href.split("/").pop()],
        ...[...row.cells].map((cell, i) => [headings[i].replace(/ [↑↓]$/, ""), cell.innerText]),
    ]))}"""


def marks(dashboard, chart="against"):
    """What Plotly has drawn, by id."""
    return {each["id"]: each for each in figure(dashboard, chart).evaluate(_MARKS)}


def plotted(dashboard, chart="against"):
    return {key: (each["x"], each["y"]) for key, each in marks(dashboard, chart).items()}


def corners(dashboard, line):
    return {tuple(each) for each in figure(dashboard).evaluate(_LINES, line)}


def figure(dashboard, name="against"):
    found = dashboard.page.get_by_role("figure", name=re.compile(name))
    expect(found.locator(".main-svg").first).to_be_visible()
    return found


def rows(dashboard, name):
    """Each row of "Table of ...", by heading, with the id of the result that it links to."""
    table = dashboard.page.get_by_role("group", name=f"Table of {name}", exact=True)
    return table.locator("table").evaluate(_ROWS)


def settles(probe, wanted, dashboard):
    """Fails with the difference, if the page does not come to show what is wanted."""
    for _ in range(600):
        if probe() == wanted:
            return
        dashboard.page.wait_for_timeout(50)
    assert probe() == wanted


def pick_from(dashboard, label, option):
    dashboard.page.get_by_role("combobox", name=label, exact=True).click()
    dashboard.page.get_by_role("option", name=option, exact=True).click()
    dashboard.page.keyboard.press("Escape")


def download(dashboard, what, form):
    with dashboard.page.expect_download() as started:
        dashboard.button(f"Download {what} as {form}").click()
    return started.value.path().read_bytes()


def results(service, operation, **filters):
    found = service.get("/results", limit=1000, **filters)
    assert found["next"] is None
    return [each for each in found["items"] if operation in each["operations"]]


def like_multipliers(found):
    """The rule for multipliers of one family, stated apart from the server's."""

    def likeness(result):
        facts = SETS[result["config"]["set"]].facts
        ring = [facts.get(name, 0) for name in ("n", "q", "ring")]
        return result["config"]["level"], ring, sorted(result["operations"].keys() - {"mul-large"})

    return [list(group) for _, group in groupby(sorted(found, key=likeness), likeness)]


def number(cell):
    return float(cell.split()[0].replace(",", "").replace("\N{MINUS SIGN}", "-").rstrip("%"))

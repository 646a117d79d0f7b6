"""The dashboard as a user meets it: by role and by label."""

from playwright.sync_api import expect

_PLOTTED = """chart => (chart.data ?? []).flatMap(
    trace => trace.x.map((x, i) => [trace.customdata[i], [x, trace.y[i]]]))"""


class Dashboard:
    """A page, with a record of whatever went wrong in it."""

    def __init__(self, page, url):
        self.page, self.url = page, url
        self.errors, self.requests = [], []
        page.on("console", lambda m: self.errors.append(m.text) if m.type == "error" else None)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("request", lambda request: self.requests.append(request.url))
        self.chart_panel = self.region("Latency against area")
        self.chart = page.get_by_role("figure")
        self.results = self.region("Results").locator("tbody tr")

    def open(self, path="/"):
        self.page.goto(self.url + path)

    def region(self, name):
        return self.page.get_by_role("region", name=name, exact=True)

    def button(self, name, within=None):
        return (within or self.page).get_by_role("button", name=name, exact=True)

    def plotted(self):
        """Each point's (x, y), by result id."""
        return {key: tuple(point) for key, point in self.chart.evaluate(_PLOTTED)}

    def cells(self, row):
        """A row of the results table, by heading."""
        expect(row).to_have_count(1)
        headings = self.region("Results").get_by_role("columnheader").all_inner_texts()
        return dict(zip(headings, row.get_by_role("cell").all_inner_texts(), strict=True))

    def expect_refusals(self, status):
        """Chromium logs each refused request as an error. These ones were provoked."""
        refusals = [error for error in self.errors if f"status of {status}" in error]
        assert refusals
        self.errors[:] = [error for error in self.errors if error not in refusals]

    def foreign_requests(self):
        ours = (f"{self.url}/", f"blob:{self.url}/", "data:")
        return [url for url in self.requests if not url.startswith(ours)]

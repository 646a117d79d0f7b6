"""The dashboard in a real browser, on a real service."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.flow import pqhw
from tests.support.service import eventually

ROUTED = {"scheme": "ntru", "level": 1, "parallelism": 2}
AREA_ONLY = ROUTED | {"target": "xc7", "by_module": False}
WRONG = {"set": "saber", "parallelism": 13, "until": "simulate"}
HOSTILE = '<b>bold</b> &lt; <a href="/x">link</a> <img src=x onerror=alert(1)>'
DASH = "\N{EM DASH}"
TIMES = "\N{MULTIPLICATION SIGN}"


def measured(service, document):
    job = service.wait(service.submit(**document))
    assert job["status"] == "succeeded", job["error"]
    return service.get(f"/results/{job['result_id']}")


def number(cell):
    return float(cell.replace(",", ""))


def test_the_form_leads_to_a_routed_result_in_the_table_and_on_the_chart(dashboard, service):
    dashboard.open()
    for label, value in {"Scheme": "ntru", "Level": "1", "Parallelism": "2"}.items():
        dashboard.field(label).select_option(value)
    expect(dashboard.field("Set")).to_have_value("ntruhps2048509")
    dashboard.field("Label").fill("from the form")
    job = dashboard.submit()
    assert job["config"].items() >= (ROUTED | {"target": "ecp5-85", "until": "route"}).items()

    simulated = eventually(lambda: service.get(f"/jobs/{job['id']}")["result"])
    cycles = simulated["operations"]["mul"]["cycles"]
    expect(dashboard.jobs.first).to_contain_text(f"mul {cycles:,}")
    expect(dashboard.jobs.first).to_contain_text("succeeded")

    result = service.get(f"/results/{service.wait(job)['result_id']}")
    area, mul = result["area"], result["operations"]["mul"]
    cells = dashboard.cells(dashboard.results.filter(has_text="from the form"))
    counts = {"Cycles": cycles, f"Area {TIMES} cycles": mul["area_cycles"]}
    counts |= {name.upper(): area[name] for name in ("lut", "ff", "bram", "dsp")}
    reals = {"Clock (MHz)": result["timing"]["fmax_mhz"], "Latency (µs)": mul["latency_us"]}
    reals |= {f"AT (area {TIMES} ms)": mul["at"]}
    assert {name: number(cells[name]) for name in counts} == counts
    assert {name: number(cells[name]) for name in reals} == pytest.approx(reals, rel=5e-4)
    assert cells["Area"] == f"{area['total']:,.0f} LUT-eq"

    point = eventually(lambda: dashboard.plotted().get(result["id"]))
    assert point == (area["total"], mul["latency_us"])
    expect(dashboard.chart).to_contain_text("Area on ecp5 (LUT-eq)")
    expect(dashboard.chart).to_contain_text("Latency (µs) of mul")


def test_a_job_from_a_script_appears_by_itself_and_never_beside_another_family(dashboard, service):
    routed = measured(service, ROUTED)
    dashboard.open()
    eventually(lambda: routed["id"] in dashboard.plotted())

    xilinx = measured(service, AREA_ONLY)
    eventually(lambda: xilinx["id"] in dashboard.plotted())
    point = (xilinx["area"]["total"], xilinx["operations"]["mul"]["cycles"])
    assert dashboard.plotted() == {xilinx["id"]: point}
    expect(dashboard.chart).to_contain_text("Area on xc7 (eSlice)")
    expect(dashboard.chart).to_contain_text("Cycles of mul")
    cells = dashboard.cells(dashboard.results.filter(has_text="xc7"))
    unmeasured = ("Clock (MHz)", "Latency (µs)", f"AT (area {TIMES} ms)")
    assert [cells[name] for name in unmeasured] == [DASH] * 3
    assert cells["DSP"] == "0"

    service.submit(**ROUTED)
    eventually(lambda: routed["id"] in dashboard.plotted())
    dashboard.chart_panel.get_by_label("FPGA family").select_option("xc7")
    dashboard.page.reload()
    assert eventually(dashboard.plotted) == {xilinx["id"]: point}


def test_a_hostile_label_stays_text(dashboard, service):
    measured(service, AREA_ONLY | {"label": HOSTILE})
    dashboard.open()
    expect(dashboard.jobs.first).to_contain_text(HOSTILE)
    expect(dashboard.results.filter(has_text="xc7")).to_contain_text(HOSTILE)

    point = dashboard.chart.locator(".scatterlayer .point")
    point.hover(force=True)
    expect(dashboard.chart.locator(".hovertext")).to_contain_text(HOSTILE)
    point.click(force=True)
    expect(dashboard.drawer).to_contain_text(HOSTILE)
    assert dashboard.page.locator("img[src=x], a[href='/x'], .hovertext a").count() == 0


def test_a_result_opens_by_keyboard_and_shows_how_it_was_measured(dashboard, service):
    result = measured(service, ROUTED)
    dashboard.open()
    opener = dashboard.results.filter(has_text="ecp5-85").get_by_role("button")
    opener.press("Enter")

    derived = result["derived"]["decaps-polymuls"]
    shown = {
        "Derived, not measured": [f"{derived['cycles']:,}", derived["note"]],
        "Area by module": [module["instance"] for module in result["modules"]],
        "Critical path": [result["timing"]["critical_path"][end] for end in ("start", "end")],
        "Verification": [f"{result['verification']['calls']} test calls"],
        "Tools": result["tools"].values(),
    }
    for section, texts in shown.items():
        for text in texts:
            expect(dashboard.region(section)).to_contain_text(text)

    dashboard.page.keyboard.press("Escape")
    expect(dashboard.drawer).to_be_hidden()
    expect(opener).to_be_focused()


def test_a_figure_that_was_not_measured_sorts_last_either_way(dashboard, service):
    measured(service, ROUTED)
    measured(service, AREA_ONLY)
    dashboard.open()
    heading = dashboard.region("Results").get_by_role("columnheader", name="Latency")
    for direction in ("ascending", "descending"):
        heading.get_by_role("button").click()
        expect(heading).to_have_attribute("aria-sort", direction)
        expect(dashboard.results.last).to_contain_text("xc7")


def test_a_failed_job_shows_its_cause_and_its_log_but_no_figures(dashboard, service):
    job = service.wait(service.submit(**WRONG))
    dashboard.open()
    row = dashboard.jobs.first
    expect(row).to_contain_text(re.compile("failed.*in simulate.*mismatch"))
    expect(row.get_by_role("cell").nth(3)).to_have_text(DASH)

    dashboard.button("Logs", row).click()
    expect(dashboard.drawer.get_by_role("alert")).to_contain_text(job["error"]["message"])
    log = service.api.get(f"/jobs/{job['id']}/logs/simulate").text
    expect(dashboard.drawer.get_by_label("Log text")).to_have_text(log)


def test_the_form_shows_the_reason_for_a_refusal(dashboard):
    dashboard.open()
    dashboard.field("Seeds").fill("99")
    problem = dashboard.submit()
    expect(dashboard.form.get_by_role("alert")).to_contain_text(problem["detail"])
    expect(dashboard.field("Seeds")).to_have_attribute("aria-invalid", "true")
    dashboard.expect_refusals(422)


def test_a_job_says_why_it_waits_and_can_be_cancelled(dashboard, service):
    measured(service, ROUTED)
    dashboard.open()
    expect(dashboard.jobs.first).to_be_visible()
    jobs = [service.submit(**ROUTED, seeds=32), service.submit(**ROUTED, target="ecp5-25")]
    waiting = dashboard.jobs.filter(has_text="ecp5-25")
    expect(waiting).to_contain_text(re.compile(r"Waiting: number \d+ in the route queue.*mul \d"))
    for row in (waiting, dashboard.jobs.filter(has_text="32 seeds")):
        dashboard.button("Cancel", row).click()
        expect(row).to_contain_text("cancelled")
    assert [service.get(f"/jobs/{job['id']}")["status"] for job in jobs] == ["cancelled"] * 2


def test_older_jobs_are_on_the_next_page(dashboard, service):
    for index in range(7):
        measured(service, AREA_ONLY | {"label": f"job {index}"})
    dashboard.open()
    expect(dashboard.jobs.last).to_contain_text("job 1")
    dashboard.button("Next", dashboard.region("Jobs")).click()
    expect(dashboard.jobs.first).to_contain_text("job 0")
    dashboard.button("Previous", dashboard.region("Jobs")).click()
    expect(dashboard.jobs.first).to_contain_text("job 6")


def test_a_private_server_asks_for_a_token_and_downloads_carry_it(private_dashboard, service):
    dashboard = private_dashboard
    measured(service, AREA_ONLY)
    token = pqhw("token", "create", "reader", "--scope", "read", "--data", service.data).stdout
    dashboard.open()
    entry = dashboard.page.get_by_label("Token", exact=True)
    entry.fill("not-a-token")
    entry.press("Enter")
    expect(dashboard.region("A token is needed")).to_contain_text("unknown or revoked")
    dashboard.expect_refusals(401)

    entry.fill(token)
    entry.press("Enter")
    expect(dashboard.button("Submit job")).to_be_disabled()
    for title in ("CSV", "LaTeX"):
        with dashboard.page.expect_download() as download:
            dashboard.button(f"Download {title}").click()
        export = service.api.get("/results", params={"format": title.lower()})
        assert download.value.path().read_bytes() == export.content

    dashboard.button("Forget token reader").click()
    expect(dashboard.region("A token is needed")).to_contain_text("This server is private")
    expect(dashboard.results).to_have_count(0)


@pytest.mark.parametrize(("theme", "width"), [("light", 1440), ("dark", 768)])
def test_no_view_has_a_serious_accessibility_violation(
    dashboard, service, violations, theme, width
):
    measured(service, ROUTED)
    service.wait(service.submit(**WRONG))
    page = dashboard.page
    page.set_viewport_size({"width": width, "height": 1000})
    page.emulate_media(color_scheme=theme)
    dashboard.open()
    eventually(dashboard.plotted)
    expect(page.locator("html")).to_have_attribute("data-mantine-color-scheme", theme)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert violations(page) == []

    for opener, content in (("Logs", "Download the log"), ("Result", "Critical path")):
        dashboard.button(opener).first.click()
        expect(dashboard.drawer).to_contain_text(content)
        assert violations(page) == []
        dashboard.button("Close").click()


def test_the_api_reference_lists_every_route(dashboard, service):
    dashboard.open("/docs")
    paths = service.api.get(f"{service.url}/openapi.json").json()["paths"]
    routes = [path for path, methods in paths.items() for _ in methods]
    listed = dashboard.page.locator(".opblock-summary-path")
    expect(listed).to_have_count(len(routes))
    assert sorted(each.get_attribute("data-path") for each in listed.all()) == sorted(routes)

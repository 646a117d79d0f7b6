"""The dashboard in a real browser, on a real service."""

import pytest
from playwright.sync_api import expect

from tests.support.flow import pqhw
from tests.support.service import eventually

ROUTED = {"scheme": "ntru", "level": 1, "parallelism": 2}
AREA_ONLY = ROUTED | {"target": "xc7", "by_module": False}
HOSTILE = '<b>bold</b> &lt; <a href="/x">link</a> <img src=x onerror=alert(1)>'
DASH = "\N{EM DASH}"
TIMES = "\N{MULTIPLICATION SIGN}"


def measured(service, document):
    job = service.wait(service.submit(**document))
    assert job["status"] == "succeeded", job["error"]
    return service.get(f"/results/{job['result_id']}")


def number(cell):
    return float(cell.replace(",", ""))


def test_a_routed_result_is_in_the_table_and_on_the_chart(dashboard, service):
    result = measured(service, ROUTED | {"label": "routed"})
    dashboard.open()
    area, mul = result["area"], result["operations"]["mul"]
    cells = dashboard.cells(dashboard.results.filter(has_text="routed"))
    counts = {"Cycles": mul["cycles"], f"Area {TIMES} cycles": mul["area_cycles"]}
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
    expect(dashboard.results.filter(has_text="xc7")).to_contain_text(HOSTILE)

    point = dashboard.chart.locator(".scatterlayer .point")
    point.hover(force=True)
    expect(dashboard.chart.locator(".hovertext")).to_contain_text(HOSTILE)
    point.click(force=True)
    expect(dashboard.region("Tools and origin")).to_contain_text(HOSTILE)
    assert dashboard.page.locator("img[src=x], a[href='/x'], .hovertext a").count() == 0


def test_a_figure_that_was_not_measured_sorts_last_either_way(dashboard, service):
    measured(service, ROUTED)
    measured(service, AREA_ONLY)
    dashboard.open()
    heading = dashboard.region("Results").get_by_role("columnheader", name="Latency")
    for direction in ("ascending", "descending"):
        heading.get_by_role("button").click()
        expect(heading).to_have_attribute("aria-sort", direction)
        expect(dashboard.results.last).to_contain_text("xc7")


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
    page = dashboard.page
    page.set_viewport_size({"width": width, "height": 1000})
    page.emulate_media(color_scheme=theme)
    dashboard.open()
    eventually(dashboard.plotted)
    expect(page.locator("html")).to_have_attribute("data-mantine-color-scheme", theme)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert violations(page) == []


def test_the_api_reference_lists_every_route(dashboard, service):
    dashboard.open("/docs")
    paths = service.api.get(f"{service.url}/openapi.json").json()["paths"]
    routes = [path for path, methods in paths.items() for _ in methods]
    listed = dashboard.page.locator(".opblock-summary-path")
    expect(listed).to_have_count(len(routes))
    assert sorted(each.get_attribute("data-path") for each in listed.all()) == sorted(routes)

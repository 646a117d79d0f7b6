"""Starting a search from the form, and following it."""

import re

from playwright.sync_api import expect

from tests.browser.pages.shared import DASH, ROUTED, opened_id, table


def test_a_search_shows_its_front_and_why_the_rest_is_left_out(
    dashboard, service, routed, violations
):
    page = dashboard.page
    dashboard.open("/run?set=lightsaber&parallelism=2&parallelism=13&parallelism=14")
    dashboard.button("Search for the best instead").click()
    page.get_by_role("combobox", name="Find").select_option("at")
    caps = page.get_by_role("textbox", name="Caps")
    caps.fill("watts=3")
    dashboard.button("Start the search").click()
    expect(page.get_by_role("alert")).to_contain_text("unknown figure 'watts'")
    expect(caps).to_have_attribute("aria-invalid", "true")
    dashboard.expect_refusals(422)
    assert violations(page) == []

    cycles = routed["operations"]["mul"]["cycles"]
    caps.fill(f"cycles={cycles:,}, lut=20k")
    dashboard.button("Start the search").click()
    key = opened_id(dashboard)
    progress = dashboard.region("Progress")
    expect(progress).to_contain_text("1 reused · 1 on the front · 1 failed · 1 over a cap")
    expect(progress).to_contain_text("heuristic")
    assert service.get(f"/searches/{key}")["max"] == {"cycles": cycles, "lut": 20_000}

    expect(dashboard.region("Front").locator(".scatterlayer .point").first).to_be_visible()
    best, left_out = table(dashboard.region("Front")).values()
    assert (best[0], best[-1].split("\n")[0]) == (f"{cycles:,}", "on the front")
    assert (left_out[2], "is over the cap" in left_out[-1]) == (DASH, True)
    expect(dashboard.region("Without figures")).to_contain_text("mismatch: ")
    assert violations(page) == []

    dashboard.open("/jobs")
    dashboard.region("Searches").get_by_role("link").first.click()
    dashboard.region("Front").get_by_role("link", name="tiny lightsaber").first.click()
    expect(page).to_have_url(re.compile(f"/results/{routed['id']}$"))


def test_a_search_is_cancelled_from_its_page(dashboard, service, routed):
    search = service.submit("/searches", **ROUTED, target="ecp5-45", seeds=32)
    dashboard.open(f"/searches/{search['id']}")
    expect(dashboard.region("Front")).to_contain_text("Its routing is queued or running.")
    dashboard.button("Cancel the search").click()
    expect(dashboard.region("Progress")).to_contain_text("1 cancelled")
    assert service.get(f"/sweeps/{search['sweep_id']}")["status"] == "cancelled"

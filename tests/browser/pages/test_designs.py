"""The catalogue's pages."""

from playwright.sync_api import expect

from tests.browser.pages.shared import table


def test_a_design_shows_its_diagram_and_sizes_and_leads_to_the_form(dashboard, service):
    (design,) = service.get("/designs")["items"]
    dashboard.open("/designs")
    dashboard.region("Multipliers").get_by_role("link", name=design["title"]).press("Enter")
    assert dashboard.region("Block diagram").locator("pre").text_content() == design["diagram"]
    expect(dashboard.region("Parameters")).to_contain_text(design["params"]["pause"]["summary"])
    sets = table(dashboard.region("Parameter sets"))
    assert list(sets) == design["sets"]
    assert sets["ntruhrss701"][:-1] == ["3", "round 3", "1,138", "1,450", "1,138", "32"]

    dashboard.page.get_by_role("link", name="Run ntruhrss701").click()
    expect(dashboard.page.get_by_role("list", name="Jobs to submit")).to_contain_text("ntruhrss701")
    expect(dashboard.button("Submit 1 job")).to_be_enabled()

    dashboard.open("/designs/nothing")
    expect(dashboard.page.get_by_role("main")).to_contain_text("no such design")

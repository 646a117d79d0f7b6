import pytest
from playwright.sync_api import expect

from tests.browser.pages.shared import ROUTED, WRONG

# As a link would, since loading the dashboard and axe again takes longer than the check.
_FOLLOW = "path => { history.pushState(null, '', path); dispatchEvent(new Event('popstate')); }"
_LOOKS = (("dark", 768), ("light", 1440))


@pytest.mark.parametrize("first", [0, pytest.param(1, marks=pytest.mark.full)])
def test_no_page_has_a_serious_violation(dashboard, service, routed, violations, first):
    """The pages take the two looks in turn."""
    failed = service.wait(service.submit(**WRONG))
    sweep = service.submit("/sweeps", **ROUTED | {"parallelism": [2, 13, 99]})
    last_to_load = {
        "/designs": "Multipliers",
        "/designs/tiny": "Parameter sets",
        "/run?scheme=saber&parallelism=2&parallelism=99": "Submit 3 jobs",
        "/jobs": "Retry",
        f"/jobs/{failed['id']}": "Download the log",
        f"/jobs?sweep={sweep['id']}": "Its jobs",
        f"/results/{routed['id']}": "Download the log",
    }
    page = dashboard.page
    dashboard.open("/designs")
    for place, (path, text) in enumerate(last_to_load.items(), first):
        theme, width = _LOOKS[place % 2]
        page.set_viewport_size({"width": width, "height": 1000})
        page.emulate_media(color_scheme=theme)
        page.evaluate(_FOLLOW, path)
        expect(page.locator("html")).to_have_attribute("data-mantine-color-scheme", theme)
        expect(page.get_by_role("main")).to_contain_text(text)
        expect(page.get_by_role("status", name="Loading")).to_have_count(0)
        assert page.evaluate("document.documentElement.scrollWidth") <= width, path
        assert violations(page) == [], path

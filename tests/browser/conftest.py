"""Each package of browser tests brings its own `service`."""

import socket
from contextlib import contextmanager, suppress

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from pqhw_cli.dashboard import web_build_folder
from tests.browser.chromium import launch
from tests.browser.dashboard import Dashboard
from tests.support.flow import CHECKOUT
from tests.support.service import Command, eventually

# It only keeps a broken test from hanging: some expectations wait for the tools.
_PATIENCE_MS = 180_000

_AXE_RUN = """async () => (await axe.run()).violations
    .filter(violation => ["serious", "critical"].includes(violation.impact))
    .flatMap(violation => violation.nodes.map(node => [node.html, node.failureSummary]))"""


@contextmanager
def _api_with_tokens(service, public_read):
    """The address of a second API over the same data."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    env = service.env | service.servers | {"PQHW_PUBLIC_READ": str(public_read)}
    api = Command(["serve", "--port", port], env, service.folder / f"api-{port}.log")
    url = f"http://127.0.0.1:{port}"

    def answers():
        assert api.process.poll() is None, api.log.read_text()
        with suppress(httpx.TransportError):
            return httpx.get(f"{url}/healthz", trust_env=False).is_success

    try:
        eventually(answers)
        yield url
    finally:
        api.stop()


@pytest.fixture(scope="module")
def private_url(service):
    """Here even reading needs a token."""
    with _api_with_tokens(service, public_read=False) as url:
        yield url


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=_PATIENCE_MS)
    with sync_playwright() as playwright, launch(playwright, prefer_shell=True) as browser:
        yield browser


@contextmanager
def _watched(browser, url):
    """No test may cause an error in the console, or a request to another host."""
    size = {"width": 1440, "height": 1100}
    with browser.new_context(viewport=size, reduced_motion="reduce") as context:
        context.set_default_timeout(_PATIENCE_MS)
        dashboard = Dashboard(context.new_page(), url)
        yield dashboard
        assert dashboard.errors == []
        assert dashboard.foreign_requests() == []


@pytest.fixture
def dashboard(browser, service):
    with _watched(browser, service.url) as dashboard:
        yield dashboard


@pytest.fixture
def private_dashboard(browser, private_url):
    with _watched(browser, private_url) as dashboard:
        yield dashboard


@pytest.fixture
def public_dashboard(browser, service):
    """Anyone may read it, and submitting needs a token."""
    with _api_with_tokens(service, public_read=True) as url, _watched(browser, url) as dashboard:
        yield dashboard


@pytest.fixture(scope="module")
def violations():
    """Gives the serious accessibility violations that axe finds on a page."""
    with web_build_folder(CHECKOUT / "web") as build_folder:
        axe = (build_folder / "node_modules/axe-core/axe.min.js").read_text(encoding="utf-8")

    def find(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(f"() => {{ {axe} }}")
        return page.evaluate(_AXE_RUN)

    return find

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.servers import PATIENCE

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]


@pytest.fixture(scope="package")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("there is no chromium on the PATH")
    expect.set_options(timeout=1000 * PATIENCE / 10)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def page(browser, server):
    """A script error, a breach of the policy or a request to another host fails the test."""
    context = browser.new_context(base_url=server.url, viewport={"width": 1366, "height": 768})
    page, faults = context.new_page(), []
    page.on("pageerror", faults.append)
    page.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
    page.on("request", lambda sent: "//127.0.0.1:" not in sent.url and faults.append(sent.url))
    yield page
    context.close()
    assert faults == []

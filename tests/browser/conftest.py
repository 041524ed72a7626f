"""Chromium on the real server. `ZHILU_TEST_SCREENSHOTS` names a folder that keeps a picture of each step."""

import os
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from django.db import connections
from playwright.sync_api import expect, sync_playwright

from tests.needs import need

# The headless shell opens a window in a third of the time.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
CHROMIUM = next(filter(None, map(shutil.which, BROWSERS)), None)

expect.set_options(timeout=30_000)

REPORT_VIOLATIONS = """
addEventListener("securitypolicyviolation", (event) => reportViolation(
  `${event.effectiveDirective} blocked ${event.blockedURI} at ${event.sourceFile}:${event.lineNumber}`
), true);
"""


def lacks_policy(response):
    is_page = response.headers.get("content-type", "").startswith("text/html")
    return is_page and "content-security-policy" not in response.headers


@pytest.fixture(scope="package")
def browser(django_db_setup):
    need(CHROMIUM, "Chromium on the PATH")
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright keeps an event loop in this thread, which Django takes for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        with closing(
            playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])
        ) as launched:
            yield launched
        connections.close_all()  # those opened under Playwright's loop, which nothing else can reach


@pytest.fixture
def page(browser, server):
    """Fails the test on a script error, a server error, a request to any other host, a page with no content
    security policy, or a violation of it.
    """
    troubles = []
    size = {"width": 1366, "height": 850}
    with browser.new_context(base_url=server, locale="zh-CN", viewport=size) as window:
        page = window.new_page()
        page.on("pageerror", troubles.append)
        page.on("request", lambda sent: sent.url.startswith(server) or troubles.append(sent.url))
        page.on("response", lambda got: got.status < 500 or troubles.append(f"{got.status} {got.url}"))
        page.context.on("response", lambda got: lacks_policy(got) and troubles.append(f"no policy {got.url}"))
        # On the context, so that it covers the pages that this one opens.
        page.context.expose_function("reportViolation", troubles.append)
        page.context.add_init_script(REPORT_VIOLATIONS)
        page.troubles = troubles
        yield page
    assert not troubles


@pytest.fixture
def look(page):
    def screenshot(name):
        if folder := os.environ.get("ZHILU_TEST_SCREENSHOTS"):
            page.screenshot(path=Path(folder, f"{name}.png"), full_page=True)

    return screenshot

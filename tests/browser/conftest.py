"""One Chromium, and for each file a server on the sample, so that files may run in any order."""

import os
import re
import shutil
from contextlib import contextmanager
from dataclasses import dataclass

import httpx2
import pytest
from playwright.sync_api import expect, sync_playwright

from tests.programs import require
from tests.servers.segue import serving

PATIENCE_MS = int(os.environ.get("BROWSER_PATIENCE_MS", 120_000))


@dataclass
class Site:
    url: str
    link: str  # to sign in, as printed
    token: str
    api: httpx2.Client

    def find(self, what, words):
        return self.api.get(what, params={"q": words}).json()["items"][0]

    def ingest(self, name, content):
        assert not self.api.post("ingest", files={"files": (name, content)}).json()["failed"]


@contextmanager
def site_in(folder, **settings):
    with serving(folder, ingest__workers=0, **settings) as server:
        link = re.search(r"http://\S+", server.stdout.readline())[0]
        token = (folder / "curator-token").read_text()
        headers = {"Authorization": f"Bearer {token}"}
        with httpx2.Client(base_url=f"{server.url}/v1/", headers=headers, timeout=120) as api:
            yield Site(server.url, link, token, api)


@pytest.fixture(scope="package")
def browser():
    found = shutil.which("chromium") or shutil.which("chromium-browser")
    chromium = require(found, "the pages are tested in Chromium; install it")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="module")
def site(browser, sample_folder, tmp_path_factory):
    with site_in(shutil.copytree(sample_folder, tmp_path_factory.mktemp("pages") / "d")) as site:
        yield site


@contextmanager
def tab_on(browser, site, **options):
    """Fails on a script error, an alert, or a request to anywhere but the server."""
    faults = []
    with browser.new_context(base_url=site.url, **options) as context:
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.on("pageerror", faults.append)
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda sent: sent.url.startswith(site.url) or faults.append(sent.url))
        yield page
    assert not faults


@pytest.fixture
def stranger(browser, site):
    with tab_on(browser, site) as page:
        yield page


@pytest.fixture
def page(stranger, site):
    """Signed in."""
    form = {"token": site.token, "name": "night desk"}
    stranger.request.post("/sign-in", form=form, max_redirects=0)
    return stranger

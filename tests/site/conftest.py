"""The built site, served on loopback, and a browser to read it with."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.site.serving import served
from tests.support.browsers import launched
from tests.support.helpers import ROOT


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    if built := os.environ.get("SLAPKIT_SITE"):
        return Path(built)
    folder = tmp_path_factory.mktemp("site")
    build = [sys.executable, "-m", "mkdocs", "build", "--site-dir", folder]
    subprocess.run(build, cwd=ROOT, check=True)
    return folder


@pytest.fixture(scope="session")
def zensical_folder(tmp_path_factory):
    # Zensical writes only inside the project, so it is given a copy.
    project = tmp_path_factory.mktemp("project")
    for name in ("docs", "examples", "src"):
        shutil.copytree(ROOT / name, project / name, ignore=shutil.ignore_patterns("packed"))
    for name in ("mkdocs.yml", "pyproject.toml"):
        shutil.copy(ROOT / name, project)
    build = [sys.executable, "-P", "-m", "zensical", "build", "--strict"]
    subprocess.run(build, cwd=project, check=True)
    return project / "site"


@pytest.fixture(scope="session")
def site(site_folder):
    """The address of the home page."""
    with served(site_folder) as address:
        yield address


@pytest.fixture(scope="module")  # A thread can run only one Playwright at a time.
def browser():
    with launched() as browser:
        yield browser


@pytest.fixture
def page(browser, site):
    """A wide tab, in which addresses are relative to the site. An error in a script fails."""
    errors = []
    with browser.new_context(
        base_url=site,
        viewport={"width": 1400, "height": 900},
        permissions=["clipboard-read", "clipboard-write"],
    ) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        yield page
    assert errors == []


@pytest.fixture
def without_search(page):
    """Give the site nothing to search. Otherwise each page spends seconds on building its index."""
    config = {"lang": ["en"], "separator": " ", "pipeline": [], "fields": {"title": {}}}
    index = {"config": config, "docs": []}
    page.route("**/search_index.json", lambda route: route.fulfill(json=index))

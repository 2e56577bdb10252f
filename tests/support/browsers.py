"""The browser that the tests drive: Chromium, or Firefox with `SLAPKIT_BROWSER=firefox`."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest

BROWSER = os.environ.get("SLAPKIT_BROWSER", "chromium")

# Each browser is told to look up no names, so that no page can leave this machine.
CHROMIUM_FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    *("--disable-background-networking", "--disable-component-update"),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]
FIREFOX_PREFERENCES = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "dom.events.testing.asyncClipboard": True,  # A script may read the clipboard.
    "dom.w3c_touch_events.enabled": 1,
}


def chromium_only(reason):
    """Mark a test that needs something which Playwright cannot do in a stock Firefox."""
    return pytest.mark.skipif(BROWSER != "chromium", reason=reason)


def on_path(*programs):
    found = [path for program in programs if (path := shutil.which(program))]
    assert found, f"the browser tests need {' or '.join(programs)} on PATH"
    return found[0]


def from_npm(package, folder):
    """Unpack one of npm's packages, and return its folder."""
    subprocess.run([on_path("npm"), "pack", "--silent", package], cwd=folder, check=True)
    subprocess.run(["tar", "xzf", *folder.glob("*.tgz")], cwd=folder, check=True)
    return folder / "package"


@contextmanager
def launched():
    """Start the chosen browser. A thread can have only one of these open at a time."""
    from playwright.sync_api import sync_playwright

    assert BROWSER in ("chromium", "firefox"), "SLAPKIT_BROWSER must be chromium or firefox"
    with sync_playwright() as playwright:
        if BROWSER == "chromium":
            yield playwright.chromium.launch(
                executable_path=on_path("chromium"), args=CHROMIUM_FLAGS
            )
        else:
            yield playwright.firefox.launch(
                channel="moz-firefox",  # A stock Firefox, driven over WebDriver BiDi.
                executable_path=on_path("firefox-esr", "firefox"),
                firefox_user_prefs=FIREFOX_PREFERENCES,
            )

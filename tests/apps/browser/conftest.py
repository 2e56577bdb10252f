"""Fixtures for the tests of the page."""

import json
import re
from dataclasses import asdict

import pytest

import slapkit
from slapkit.apps.browser.storage import Player, key_of
from tests.apps.browser.command import command
from tests.apps.browser.page import DESKTOP, PATIENT
from tests.support.browsers import launched


@pytest.fixture(scope="module")
def browser():
    with launched() as browser:
        yield browser


@pytest.fixture
def expect():
    from playwright.sync_api import expect

    expect.set_options(timeout=20_000)
    return expect


@pytest.fixture
def visit(browser):
    """Open a page in a browser profile of its own, or `beside` another. Fail on a script error."""
    errors = []

    def visit(url, device=DESKTOP, token=None, beside=None):
        page = (beside.context if beside else browser.new_context(**device)).new_page()
        page.on("pageerror", lambda error: errors.append(error))
        if token:
            page.add_init_script(f"if (location.port) sessionStorage.token = {token!r}")
        page.goto(url)
        return page

    yield visit
    for context in browser.contexts:
        context.close()
    # Firefox counts it as an error when a server that a test has stopped cannot be reached.
    assert not [error for error in errors if not re.search(r"ws://.*/socket", error.message)]


@pytest.fixture
def resumed(tmp_path):
    """Serve a game that is under way. The tokens are the names."""

    def resumed(game, *options):
        slapkit.save(game, tmp_path / "game.jsonl")
        seats = {"deal": "first", "players": [asdict(Player(n, key_of(n))) for n in game.names]}
        (tmp_path / "game.jsonl.seats").write_text(json.dumps(seats))
        return command(*PATIENT, "--log", tmp_path / "game.jsonl", *options)

    return resumed

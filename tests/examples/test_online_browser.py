"""The browser example's page, in Chromium. Run with `pytest -m browser`."""

import json
import re
import shutil
from dataclasses import asdict

import pytest

import slapkit
from examples.online.storage import Player, key_of
from slapkit import Game, presets
from tests.examples.online_command import command

pytestmark = [pytest.mark.browser, pytest.mark.extras]

FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"),
    *("--disable-component-update", "--disable-sync"),
]
DESKTOP = {"viewport": {"width": 1100, "height": 760}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
PATIENT = ("--patience", 3600)  # So that a slow machine is not played for.
MARKUP = "<img src=x>"


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium")
    assert chromium, "the browser tests need chromium on PATH"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=FLAGS)


@pytest.fixture
def expect():
    from playwright.sync_api import expect

    expect.set_options(timeout=20_000)
    return expect


@pytest.fixture
def visit(browser):
    """Open a page in a browser profile of its own, and fail on any error in its script."""
    errors = []

    def visit(url, device, token=None):
        page = browser.new_context(**device).new_page()
        page.on("pageerror", lambda error: errors.append(error))
        if token:
            page.add_init_script(f"localStorage.token = {token!r}")
        page.goto(url)
        return page

    yield visit
    for context in browser.contexts:
        context.close()
    assert not errors


def sit(page, name):
    page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Sit down").click()
    page.locator("#deal").wait_for()


def shows(page, game):
    """Wait until a page has painted a game's pile and counts."""
    view = game.view(None)
    page.wait_for_function(
        """([top, sizes]) =>
            (document.querySelector("#pile > :last-child")?.dataset.card ?? null) === top &&
            sizes.every((size, seat) =>
                document.querySelector(`[data-seat="${seat}"] .count`)?.textContent === `${size}`)
        """,
        arg=[slapkit.to_data(view.pile[-1]) if view.pile else None, list(view.hand_sizes)],
    )
    page.evaluate("new Promise(requestAnimationFrame)")


@pytest.mark.parametrize("rules", ["ers", "slappy"])
def test_two_pages_play_a_whole_game(rules, visit, expect, tmp_path):
    log = tmp_path / "game.jsonl"
    with command(rules, "--players", 2, "--seed", 3, *PATIENT, "--log", log) as server:
        desktop, phone = pages = visit(server.url, DESKTOP), visit(server.url, PHONE)
        sit(desktop, "Ada")
        sit(phone, MARKUP)
        expect(desktop.locator("#players b")).to_have_text(["Ada", MARKUP])
        desktop.get_by_role("button", name="Deal").click()

        # The same deal is played here, to know what to press and what the pages must show.
        game = Game.deal(slapkit.find_rules(rules), ["Ada", MARKUP], seed="3")
        while not game.over:
            for page in pages:
                shows(page, game)
            if game.slappers:
                action, key, button = slapkit.Slap(game.slappers[0]), "Space", "#slap"
            elif (action := game.moves[game.state.tick % len(game.moves)]) == game.moves[0]:
                key, button = "f", "#play"
            else:
                key, button = "r", "#reserve"
            if action.seat == 0:
                desktop.keyboard.press(key)
            else:
                phone.tap(button)
            game = game.apply(action)

        for page in pages:
            expect(page.locator("#headline")).to_have_text(f"{game.names[game.winner]} wins!")
            expect(page.locator("img")).to_have_count(0)
        assert slapkit.load(log).state == game.state
        assert phone.evaluate("document.documentElement.scrollWidth") == 360

        phone.get_by_role("button", name="Deal again").tap()
        expect(desktop.locator("#status")).to_have_text("Your turn")
        assert slapkit.load(tmp_path / "game.1.jsonl").over


@pytest.fixture
def log(tmp_path):
    """A game of Slappy in which Ada's next card makes a sandwich. The tokens are the names."""
    hands, names = ["7H 7S 4C", "2C 9D"], ["Ada", "Bo"]
    game = Game.from_hands(presets.slappy(), hands, names=names).play(0).play(1)
    slapkit.save(game, tmp_path / "game.jsonl")
    players = [asdict(Player(name, key_of(name))) for name in names]
    (tmp_path / "game.jsonl.seats").write_text(json.dumps({"deal": "first", "players": players}))
    return tmp_path / "game.jsonl"


def test_a_race_shows_the_match_and_the_margin(log, visit, expect):
    game = slapkit.load(log).play(0)
    slapkit.save(game, log)
    with command(*PATIENT, "--log", log) as server:
        ada, bo = visit(server.url, DESKTOP, "Ada"), visit(server.url, PHONE, "Bo")
        shows(ada, game)
        shows(bo, game)
        expect(ada.locator("[data-card]:not(#pile *)")).to_have_attribute("data-card", "9D")
        expect(bo.locator("[data-card]:not(#pile *)")).to_have_attribute("data-card", "4C")
        expect(ada.locator(".matched")).to_have_count(0)

        ada.evaluate("""() => new MutationObserver(() => {
            window.matched ??= [...document.querySelectorAll(".matched")].map((c) => c.dataset.card)
        }).observe(document.getElementById("won"), { childList: true })""")
        ada.keyboard.press("Space")
        expect(ada.locator("#banner")).to_contain_text("Ada: toppy bottom + sandwich!")
        assert ada.evaluate("window.matched") == ["7H", "7S"]
        shows(bo, game.slap(0))
        bo.tap("#spot")
        expect(ada.locator("#banner")).to_contain_text(re.compile(r"3 cards · won by \d+ ms"))


def test_a_page_keeps_its_seat_through_a_reload_and_a_restart(log, visit, expect):
    with command(*PATIENT, "--log", log) as first:
        ada = visit(first.url, DESKTOP, "Ada")
        expect(ada.locator("#mine .plate")).to_have_text("Adayou")
        ada.reload()
        expect(ada.locator("#status")).to_contain_text("Your turn")
        second_tab = ada.context.new_page()
        second_tab.goto(first.url)
        expect(second_tab.locator("#status")).to_contain_text("Watching")
        second_tab.close()
        assert first.interrupt() == (0, "")
    expect(ada.locator("#notice")).to_have_text("Reconnecting…")
    with command(*PATIENT, "--log", log, port=first.port):
        expect(ada.locator("#notice")).to_be_empty()
        ada.keyboard.press("f")
        expect(ada.locator("#story")).to_contain_text("Ada plays 7♠.")

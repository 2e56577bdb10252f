"""The browser example's page, in Chromium. Run with `pytest -m browser`."""

import json
import re
import shutil
import signal
from dataclasses import asdict

import pytest

import slapkit
from examples.online.storage import Player, key_of
from examples.online.table import Table
from slapkit import Game, presets
from slapkit.penalties import Burn, Eject, FromNth
from tests.examples.online_command import ROOT, command

pytestmark = [pytest.mark.browser, pytest.mark.extras]

FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"),
    *("--disable-component-update", "--disable-sync"),
]
DESKTOP = {"viewport": {"width": 1100, "height": 760}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
PATIENT = ("--patience", 3600)  # So that a slow machine is not played for.
MARKUP = "<img src=x>"
NAMES = ["Ada", "Bo", "Cy", "Charlotte", "Margaret"]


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
    """Open a page in a browser profile of its own, or `beside` another. Fail on a script error."""
    errors = []

    def visit(url, device=DESKTOP, token=None, beside=None):
        page = (beside.context if beside else browser.new_context(**device)).new_page()
        page.on("pageerror", lambda error: errors.append(error))
        if token:
            page.add_init_script(f"sessionStorage.token = {token!r}")
        page.goto(url)
        return page

    yield visit
    for context in browser.contexts:
        context.close()
    assert not errors


def sit(page, name):
    page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Sit down").click()
    page.locator("#leave").wait_for()


def shows(page, game):
    """Wait until a page has painted a game's pile and counts."""
    view = game.view(None)
    page.wait_for_function(
        """([top, sizes]) => {
            const find = (what) => document.getElementById("table").shadowRoot.querySelector(what);
            return (find(".pile > :last-child")?.dataset.card ?? null) === top &&
                sizes.every((n, seat) => find(`[data-seat="${seat}"] .count`)?.textContent == n)
        }""",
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
                action, key, button = slapkit.Slap(game.slappers[0]), "Space", "button.slap"
            elif (action := game.moves[game.state.tick % len(game.moves)]) == game.moves[0]:
                key, button = "f", "button.play"
            else:
                key, button = "r", "button.reserve"
            if action.seat == 0:
                desktop.keyboard.press(key)
            else:
                phone.tap(button)
            game = game.apply(action)
            desktop.wait_for_timeout(100)  # Any faster, and the server would turn them down.

        places = [f"{at}. {game.names[s]}" for at, s in enumerate(slapkit.summary(game).places, 1)]
        for seat, page in enumerate(pages):
            headline = "You win!" if seat == game.winner else f"{game.names[game.winner]} wins!"
            expect(page.locator(".summary h2")).to_have_text(headline)
            expect(page.locator(".summary tbody th")).to_have_text(places)
            expect(page.locator("img")).to_have_count(0)
        assert slapkit.load(log).state == game.state
        assert phone.evaluate("document.documentElement.scrollWidth") == 360

        phone.get_by_role("button", name="Deal again").tap()
        expect(desktop.locator(".status")).to_have_text("Your turn")
        assert slapkit.load(tmp_path / "game.1.jsonl").over


@pytest.fixture
def resumed(tmp_path):
    """Serve a game that is under way. The tokens are the names."""

    def resumed(game):
        slapkit.save(game, tmp_path / "game.jsonl")
        seats = {"deal": "first", "players": [asdict(Player(n, key_of(n))) for n in game.names]}
        (tmp_path / "game.jsonl.seats").write_text(json.dumps(seats))
        return command(*PATIENT, "--log", tmp_path / "game.jsonl")

    return resumed


def laid(rules, *hands):
    return Game.from_hands(rules, hands, names=NAMES[: len(hands)])


def note(page, seat):
    return page.locator(f'[data-seat="{seat}"] .note')


def test_a_race_shows_the_match_and_the_margin(resumed, visit, expect):
    game = laid(presets.slappy(), "7H 7S 4C", "2C 9D").play(0).play(1).play(0)
    with resumed(game) as server:
        ada, bo = visit(server.url, DESKTOP, "Ada"), visit(server.url, PHONE, "Bo")
        shows(ada, game)
        shows(bo, game)
        expect(ada.locator("[data-card]:not(.pile *)")).to_have_attribute("data-card", "9D")
        expect(bo.locator("[data-card]:not(.pile *)")).to_have_attribute("data-card", "4C")
        expect(ada.locator(".matched")).to_have_count(0)

        ada.locator(".won").evaluate("""(won) => new MutationObserver(() => {
            window.matched ??= [...won.querySelectorAll(".matched")].map((c) => c.dataset.card)
        }).observe(won, { childList: true })""")
        ada.keyboard.press("Space")
        expect(ada.locator(".banner")).to_contain_text("You: toppy bottom + sandwich!")
        assert ada.evaluate("window.matched") == ["7H", "7S"]
        shows(bo, game.slap(0))
        bo.tap(".spot")
        expect(ada.locator(".banner")).to_contain_text(re.compile(r"3 cards · won by \d+ ms"))


def test_a_player_and_a_watcher_in_one_browser_stay_so_through_a_restart(visit, expect, tmp_path):
    options = ("slappy", "--players", 2, *PATIENT, "--log", tmp_path / "game.jsonl")
    with command(*options) as first:
        ada = visit(first.url)
        sit(ada, "Ada")
        ada.click("#deal")
        ada.reload()
        expect(ada.locator(".status")).to_contain_text("Your turn")
        watcher = visit(first.url, beside=ada)
        expect(watcher.locator(".status")).to_contain_text("Watching")
        ada.goto("about:blank")  # So that the watcher is back first, and finds the seat empty.
        assert first.interrupt() == (0, "")
    expect(watcher.locator("#notice")).to_contain_text("not answering")
    with command(*options, port=first.port):
        expect(watcher.locator("#notice")).to_be_empty()
        expect(watcher.get_by_role("button", name="Continue as Ada")).to_be_visible()
        ada.goto(first.url)
        ada.click("button.play")
        expect(ada.locator(".story")).to_contain_text("You play")
        expect(watcher.locator(".story")).to_contain_text("Ada plays")
        expect(watcher.locator(".status")).to_contain_text("Watching")
        expect(watcher.locator(".seat [data-card]")).to_have_count(0)


def test_two_players_in_one_browser_each_get_their_own_seat_back(visit, expect):
    with command("slappy", "--players", 2, *PATIENT) as server:
        ada = visit(server.url)
        sit(ada, "Ada")
        bo = visit(server.url, beside=ada)
        sit(bo, "Bo")
        ada.click("#deal")
        expect(bo.locator(".mine .name")).to_have_text("Bo")
        ada.close()
        expect(note(bo, 0)).to_have_text("away")
        ada = visit(server.url, beside=bo)
        expect(note(ada, 0)).to_have_text("you")

        stranger = visit(server.url)
        ada.close()
        bo.close()
        expect(stranger.locator(".note")).to_have_text(["away", "away"])
        ada = visit(server.url, beside=bo)
        expect(ada.locator("#claims button")).to_have_text(["Continue as Ada", "Continue as Bo"])
        expect(ada.locator(".seat [data-card]")).to_have_count(0)
        ada.get_by_role("button", name="Continue as Ada").dblclick()
        expect(note(ada, 0)).to_have_text("you")
        expect(note(visit(server.url, beside=ada), 1)).to_have_text("you")


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_a_double_click_on_sit_down_does_not_deal(device, visit, expect):
    with command(*PATIENT) as server:
        ada = visit(server.url, device)
        ada.fill("#name", "Ada")
        box = ada.locator("#sit").bounding_box()
        for _ in range(2):  # The second click comes once the server has answered the first.
            ada.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            expect(ada.locator("#leave")).to_be_visible()
            assert ada.locator("#sit").bounding_box() == box
        ada.keyboard.press("Enter")
        bo = visit(server.url)
        expect(bo.locator("#players b")).to_have_text(["Ada", "Empty seat", "Empty seat"])
        expect(bo.locator("#headline")).to_be_visible()


def test_a_newcomer_ends_an_abandoned_game_sits_down_and_leaves(resumed, visit, expect):
    with resumed(laid(presets.ers(), "7H 2C", "8S 9D")) as server:
        page = visit(server.url, PHONE)
        page.get_by_role("button", name="End this game").tap()
        sit(page, "Cy")
        expect(page.locator("#players b")).to_have_text(["Cy", "Bo"])
        page.get_by_role("button", name="Leave").tap()
        expect(page.locator("#players b")).to_have_text(["Empty seat", "Bo"])


def test_a_newcomer_slaps_in(resumed, visit, expect):
    rules = presets.ers(slap_in=True).evolve(joining=True, time_limit=3000)
    with resumed(laid(rules, "7H 2C", "7S 9D").play(0).play(1)) as server:
        page = visit(server.url, PHONE)
        expect(page.locator(".clock")).to_have_text("50:00 left")
        sit(page, MARKUP)
        page.tap("button.slap")
        expect(page.locator(".mine .count")).to_have_text("2")
        expect(page.locator(".mine .name")).to_have_text(MARKUP)
        for _ in range(3):  # It runs on, though nothing happens.
            expect(page.locator(".clock")).not_to_have_text(page.inner_text(".clock"))


def test_irish_snap_shows_the_call_the_race_and_who_has_finished(resumed, visit, expect):
    rules = presets.irish_snap().evolve(goal=slapkit.Goal.ONE_LOSER)
    with resumed(laid(rules, "AC", "3C 4D", "9C 9D").play(0)) as server:
        ada, bo, cy = [visit(server.url, PHONE, name) for name in NAMES[:3]]
        expect(bo.locator(".call")).to_have_text("“Ace”")
        for page in ada, cy:
            expect(page.locator(".call")).to_be_visible()
            page.evaluate("new Promise(requestAnimationFrame)")
        ada.keyboard.press("Space")
        expect(note(bo, 0)).to_have_text("slapped 1st")
        bo.keyboard.press("f")  # It must not collect the pile, which Bo is owed for now.
        bo.keyboard.press("Space")
        expect(cy.locator(".banner")).to_contain_text("You are last to slap")
        expect(note(bo, 2)).to_have_text("last to slap")
        expect(note(bo, 0)).to_have_text("finished 1st")


def test_a_rules_file_turns_play_round(resumed, visit, expect):
    rules = slapkit.load_rules(ROOT / "examples" / "rules" / "eights-reverse.toml")
    with resumed(laid(rules, "8H 2C", "3S 9D", "4S 5D")) as server:
        ada = visit(server.url, DESKTOP, "Ada")
        expect(ada.locator(".direction")).to_have_text("↻ clockwise")
        ada.click("button.play")
        expect(ada.locator(".direction")).to_have_text("↺ anticlockwise")
        expect(ada.locator(".story")).to_contain_text("You play 8♥.")


def test_a_phone_says_what_a_foul_cost(resumed, visit, expect):
    rules = presets.slappy().evolve(wrong_slap=Burn() + FromNth(2, Eject()))
    with resumed(laid(rules, "7H 2C 3C 4C", "8S 9D", "5S 5D").play(0).play(1).play(2)) as server:
        ada = visit(server.url, PHONE, "Ada")
        ada.tap("button.reserve")
        expect(ada.locator(".banner")).to_contain_text("you have no cards left there")
        ada.tap("button.slap")
        expect(ada.locator(".banner")).to_have_text(
            "You slap, but nothing matches.You burn 1 card."
        )
        ada.tap("button.slap")
        expect(note(ada, 0)).to_have_text("put out")


def test_five_seats_and_the_rules_fit_a_phone(resumed, visit, expect):
    with resumed(Game.deal(presets.ers(strict=True), NAMES)) as server:
        ada = visit(server.url, PHONE, "Ada")
        expect(note(ada, 4)).to_have_text("away")
        cut = "(names) => names.filter((name) => name.scrollWidth > name.clientWidth).length"
        assert ada.locator(".name").evaluate_all(cut) == 0
        for _ in range(2):
            ada.tap("#show-rules")
            expect(ada.locator("#sheet > :first-child")).to_be_in_viewport()
            ada.locator("#sheet > :last-child").scroll_into_view_if_needed()
            expect(ada.locator("#sheet > :first-child")).not_to_be_in_viewport()
            ada.get_by_role("button", name="Close").tap()


def test_the_page_says_when_the_server_has_frozen(resumed, visit, expect):
    with resumed(laid(presets.ers(), "7H 2C", "8S 9D")) as server:
        ada = visit(server.url, DESKTOP, "Ada")
        expect(ada.locator(".status")).to_have_text("Your turn")
        server.process.send_signal(signal.SIGSTOP)
        expect(ada.locator("#notice")).to_contain_text("The server is not answering")
        server.process.send_signal(signal.SIGCONT)
        ada.click("button.play")
        expect(ada.locator(".story")).to_contain_text("You play 7♥.")
        expect(ada.locator("#notice")).to_be_empty()


@pytest.fixture
def server():
    with command() as server:
        yield server


def test_two_tables_on_another_page_keep_to_themselves(server, browser, expect):
    table = Table(laid(presets.ers(), "7H 2C", "8S 9D"), {0: 0.0}, now=0.0)
    page = browser.new_page()
    html = "<style>b { display: none }</style><input><button>Mine</button><p id=a></p><p id=b></p>"
    page.route("**/other", lambda route: route.fulfill(body=html, content_type="text/html"))
    page.goto(server.url + "other")
    page.evaluate(
        """async (message) => {
            const { Table } = await import("/table.js");
            window.sent = [];
            window.tables = [a, b].map((el) => new Table(el, (m) => sent.push([el.id, m.action])));
            for (const table of tables) table.draw(message);
        }""",
        table.message_for(0, 0.0),
    )
    expect(page.locator("#b .felt")).to_have_css("display", "grid")
    expect(page.locator("#b .mine .name")).to_be_visible()
    expect(page.get_by_text("Mine")).to_have_css("display", "inline-block")
    page.locator("input").press_sequentially("f r")
    page.locator("#b .status").click()
    page.keyboard.press("f")
    page.evaluate("tables[1].destroy()")
    page.locator("#b").dispatch_event("keydown", {"key": "f"})
    assert page.evaluate("sent") == [["b", {"kind": "play", "seen": 0}]]
    page.close()

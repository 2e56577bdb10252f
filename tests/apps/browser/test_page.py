"""Playing at the table, in a real browser. Run with `pytest -m browser`."""

import re

import pytest

import slapkit
from slapkit import CallTime, Game, presets
from slapkit.apps.browser import Table
from slapkit.effects import Score
from slapkit.penalties import Burn, Eject, FromNth
from slapkit.triggers import OnPileWon
from tests.apps.browser.command import ROOT, command
from tests.apps.browser.page import (
    DESKTOP,
    MARKUP,
    NAMES,
    PATIENT,
    PHONE,
    laid,
    laid_with_piles,
    note,
    phone,
    shows,
    sit,
    tap,
)

pytestmark = [pytest.mark.browser, pytest.mark.extras]


@pytest.mark.parametrize("rules", ["ers", "slappy", "classic_snap", "fruit_bell", "totem"])
def test_two_pages_play_a_whole_game(rules, visit, expect, tmp_path):
    log, name, rules = tmp_path / "game.jsonl", rules, tmp_path / "short.toml"
    # Few cards make a short game. Classic Snap ends only if all of them can be matched.
    few = 'pack = "7 8"' if name == "classic_snap" else "hand_size = 5"
    rules.write_text(f'extends = "{name}"\n{few}')
    with command(rules, "--players", 2, "--seed", 3, *PATIENT, "--log", log) as server:
        desktop, mobile = pages = visit(server.url, DESKTOP), visit(server.url, PHONE)
        sit(desktop, "Ada")
        sit(mobile, MARKUP)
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
                tap(mobile.locator(button))
            game = game.apply(action)
            desktop.wait_for_timeout(100)  # Any faster, and the server would turn them down.

        places = [f"{at}. {game.names[s]}" for at, s in enumerate(slapkit.summary(game).places, 1)]
        for seat, page in enumerate(pages):
            headline = "You win!" if seat == game.winner else f"{game.names[game.winner]} wins!"
            expect(page.locator(".summary h2")).to_have_text(headline)
            expect(page.locator(".summary tbody th")).to_have_text(places)
            expect(page.locator(".tally")).to_have_text(
                f"Won so far. {game.names[game.winner]}: 1 game."
            )
            expect(page.locator("img")).to_have_count(0)
        assert slapkit.load(log).state == game.state
        assert mobile.evaluate("document.documentElement.scrollWidth") == 360

        tap(mobile.get_by_role("button", name="Deal again"))
        expect(mobile.locator(".status")).to_have_text("Your turn")  # The next seat begins.
        expect(mobile.locator(".story li")).to_have_count(0)
        assert slapkit.load(tmp_path / "game.1.jsonl").over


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
        tap(bo.locator(".spot"))
        expect(ada.locator(".banner")).to_contain_text(re.compile(r"3 cards · won by \d+ ms"))


@pytest.mark.firefox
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
        tap(cy.locator("button.slap"))
        expect(cy.locator(".banner")).to_contain_text(re.compile(r"1 card · lost by \d+ ms"))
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
        tap(ada.locator("button.reserve"))
        expect(ada.locator(".banner")).to_contain_text("you have no cards left there")
        tap(ada.locator("button.slap"))
        expect(ada.locator(".banner")).to_have_text(
            "You slap, but nothing matches.You burn 1 card."
        )
        tap(ada.locator("button.slap"))
        expect(note(ada, 0)).to_have_text("put out")


def test_everyone_who_did_not_slap_is_named(resumed, visit, expect):
    game = laid(presets.irish_snap(), "AC 5D", "3C 4D", "9C 9D").play(0).slap(0)
    with resumed(game, "--patience", 20) as server:
        ada = visit(server.url, PHONE, "Ada")
        expect(ada.locator(".others .note")).to_have_text(["yet to slap"] * 2)
        expect(ada.locator(".banner")).to_contain_text("Bo and Cy did not slapBo takes 1 card")
        expect(ada.locator(".others .note")).to_have_text(["did not slap"] * 2)


def test_a_duel_is_marked_and_a_tap_on_a_pile_wins_it(resumed, visit, expect):
    game = laid_with_piles(presets.totem(), ["7H", "9D", "5C 7S"])
    with resumed(game) as server:
        ada = visit(server.url, PHONE, "Ada")
        shows(ada, game)
        expect(ada.locator(".duel .name")).to_have_text(["Cy", "Ada"])
        expect(note(ada, 0)).to_have_text("in a duel")
        tap(ada.locator('[data-seat="2"] .up'))
        expect(ada.locator(".banner")).to_contain_text("You win the duel!Cy takes 3 cards")
        shows(ada, game.slap(0))
        expect(ada.locator(".duel")).to_have_count(0)


def test_a_wrong_slap_puts_your_pile_in_the_pool(resumed, visit, expect):
    game = laid_with_piles(presets.classic_snap(), ["5D 7H", "9D"])
    with resumed(game) as server:
        ada = visit(server.url, DESKTOP, "Ada")
        shows(ada, game)
        ada.keyboard.press("Space")
        expect(ada.locator(".pool .card")).to_have_attribute("data-card", "7H")
        expect(ada.locator(".status")).to_contain_text("2 in the pool")


def test_cards_show_their_names_as_text_and_points_decide(resumed, visit, expect):
    fruit = presets.fruit_bell()
    rules = fruit.evolve(
        card_names={**fruit.card_names, "5S": MARKUP},
        points_to_win=3,
        triggers=[OnPileWon(Score(per_card=True))],
    )
    game = laid_with_piles(rules, ["AD", "4D", "5S"])
    with resumed(game) as server:
        ada = visit(server.url, PHONE, "Ada")
        shows(ada, game)
        expect(ada.locator(".up .card")).to_have_text(["4 bananas", MARKUP, "1 banana"])
        expect(ada.locator(".score")).to_have_text(["0 pts"] * 3)
        tap(ada.locator("button.slap"))
        expect(ada.locator(".why")).to_have_text("You reached 3 points.")
        expect(ada.locator("tbody .decisive")).to_have_text(["3", "0", "0"])


@pytest.mark.firefox
def test_a_wrong_slap_shows_its_cooldown(resumed, visit, expect):
    game = laid(presets.ers(), "7H 2C", "8S 9D").play(0)
    with resumed(game) as server:
        ada = visit(server.url, PHONE, "Ada")
        shows(ada, game)
        ada.get_by_role("button", name="Rules").click()
        expect(ada.get_by_role("dialog")).to_contain_text("you sit out the next few cards")
        ada.get_by_role("button", name="Close").click()
        tap(ada.locator("button.slap"))
        expect(ada.locator(".banner")).to_contain_text("You sit out the next 3 cards.")
        expect(ada.locator("button.slap span")).to_have_text("Out for 3 cards")
        expect(ada.locator(".mine .note")).to_have_text("sitting out")


def test_an_idle_player_is_told_that_a_card_was_played_for_them(resumed, visit, expect):
    game = laid(presets.ers(), "KS 2C", "8S 9D 4D 5D")
    with resumed(game, "--patience", 4) as server:
        ada = visit(server.url, DESKTOP, "Ada")
        expect(ada.locator(".turn-clock")).to_have_text("2 s to move")
        expect(ada.locator(".story")).to_contain_text("The table plays K♠ for you.")


@pytest.mark.parametrize("button", ["#show-rules", "#leave"])
def test_a_slap_just_after_the_end_does_nothing(button, resumed, visit, expect):
    game = laid(presets.ers(), "7H 2C", "7S").play(0).play(1)
    with resumed(game, "--pace", 99) as server:
        ada = visit(server.url, DESKTOP, "Ada")
        shows(ada, game)
        ada.click(button)  # The question about leaving is answered with No.
        ada.keyboard.press("Escape")
        ada.keyboard.press("Space")
        expect(ada.locator(".controls")).to_be_hidden()
        ada.keyboard.press("Space")
        expect(ada.locator(".summary h2")).to_be_visible()
        expect(ada.locator("#rules")).to_be_hidden()
        expect(ada.locator("#players small")).to_have_text(["you", "away"])
        ada.keyboard.press("Shift+Tab")  # A button that the player moves to still takes Space.
        ada.keyboard.press("Space")
        expect(ada.locator("#rules")).to_be_visible()


def timed(rules, *hands):
    return laid(rules.evolve(time_limit=60), *hands)


ENDINGS = {
    "Time ran out. You held the most: 4 cards against 1.": lambda: (
        timed(presets.ers(), "7H 2C", "7S 9D", "3C").leave(2).play(0).apply(CallTime(0)).play(1)
    ),
    "You were the first to get rid of every card.": lambda: laid(
        presets.irish_snap(), "AC", "3C 4D"
    ).play(0),
    "No other player had a card left to play.": lambda: (
        laid(presets.ers(), "7H 2C", "7S").play(0).play(1)
    ),
    "You got rid of every card.": lambda: (
        laid(presets.ers(slap_in=True).evolve(goal="slap_out"), "7H", "7S 2C").play(0).play(1)
    ),
}


@pytest.mark.parametrize("why", ENDINGS)
def test_the_result_says_why_the_winner_won(why, resumed, visit, expect):
    game = ENDINGS[why]().slap(0)
    with resumed(game) as server:
        ada = visit(server.url, phone(320, 568), "Ada")
        expect(ada.locator(".why")).to_have_text(why)
        piles = sum(event.kind == "pile_won" and event.seat == 0 for event in game.history())
        yours = ada.locator(".summary .you td")
        expect(yours.nth(0)).to_have_text(str(len(game.state.hands[0])))
        expect(yours.nth(1)).to_have_text(str(piles))
        expect(ada.locator(".details", has_text="left")).to_have_count(len(game.state.gone))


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
    expect(page.locator("#b .layout")).to_have_css("display", "grid")
    expect(page.locator("#b .mine .name")).to_be_visible()
    expect(page.get_by_text("Mine")).to_have_css("display", "inline-block")
    page.locator("input").press_sequentially("f r")
    page.locator("#b .status").click()
    page.keyboard.press("f")
    page.evaluate("tables[1].destroy()")
    page.locator("#b").dispatch_event("keydown", {"key": "f"})
    assert page.evaluate("sent") == [["b", {"kind": "play", "seen": 0}]]
    page.close()


def test_a_card_that_has_a_name_shows_no_suit_or_colour_of_its_own(resumed, visit, expect):
    rules = presets.ers().evolve(card_names={"2H": "purple", "3C": "lime", "*D": "blue"})
    with resumed(laid(rules, "2H 4D 5S", "3C 9S").play(0).play(1).play(0)) as server:
        ada = visit(server.url, PHONE, "Ada")
        cards = ada.locator(".pile .card")
        expect(cards).to_have_text(["purple", "lime", "4 blue"])
        looks = "(all) => all.map(getComputedStyle).map((s) => s.color + s.backgroundColor)"
        assert len(set(cards.evaluate_all(looks))) == 1

"""The page for players who use a keyboard, a screen reader, their own colours or a large zoom."""

import re

import pytest

import slapkit
from slapkit import Game, presets
from tests.apps.browser.command import command
from tests.apps.browser.page import DESKTOP, PATIENT, laid, laid_with_piles, shows, sit
from tests.support.browsers import from_npm

pytestmark = [pytest.mark.browser, pytest.mark.extras]

ZOOMED = {"viewport": {"width": 320, "height": 256}}  # A window of 1280 by 1024, at 400%.
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
LAST_SLAP = laid(presets.ers(), "7H 2C", "7S").play(0).play(1)


@pytest.fixture(scope="module")
def violations(tmp_path_factory):
    axe = (from_npm("axe-core@4.14.1", tmp_path_factory.mktemp("axe")) / "axe.min.js").read_text()

    def violations(page):
        page.evaluate(axe)
        found = page.evaluate("(tags) => axe.run({ runOnly: tags })", WCAG)
        assert found["passes"]
        return [(v["id"], node["html"]) for v in found["violations"] for node in v["nodes"]]

    return violations


def focused(page):
    """Return the words of what has the focus, even inside the table's shadow root."""
    return page.evaluate("""() => {
        const it = document.activeElement.shadowRoot?.activeElement ?? document.activeElement;
        return it === document.body ? null : it.ariaLabel ?? it.textContent
    }""")


def tab_to(page, words):
    for _ in range(15):
        if focused(page) == words:
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab does not reach {words}")


def heard(page):
    return page.get_by_role("log").locator("p").all_text_contents()


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_in_the_lobby_the_table_the_rules_or_the_results(
    theme, violations, resumed, visit, expect
):
    device = DESKTOP | {"color_scheme": theme}
    with command(*PATIENT) as server:
        ada = visit(server.url, device)
        expect(ada.get_by_label("Your name")).to_be_visible()
        assert violations(ada) == []
        sit(ada, "Ada")
        assert violations(ada) == []
    with resumed(LAST_SLAP, "--pace", 99, "--reaction", 99) as server:
        ada = visit(server.url, device, "Ada")
        shows(ada, LAST_SLAP)
        ada.wait_for_timeout(600)  # The buttons fade in.
        assert violations(ada) == []
        ada.keyboard.press("Space")
        expect(ada.get_by_role("button", name="Deal again")).to_be_visible()
        ada.wait_for_timeout(600)
        assert violations(ada) == []
        ada.get_by_role("button", name="Rules").click()
        assert violations(ada) == []


def test_a_whole_game_is_played_by_keyboard_from_what_is_announced(visit, expect, tmp_path):
    rules, log = tmp_path / "short.toml", tmp_path / "game.jsonl"
    rules.write_text('extends = "ers"\npattern = "doubles"\npack = "7 8 J"')
    bots = "--pace", 0.2, "--reaction", 99
    with command(rules, "--players", 2, "--seed", 1, "--log", log, *bots, *PATIENT) as server:
        page = visit(server.url)
        expect(page.get_by_label("Your name")).to_be_visible()
        tab_to(page, "Your name")
        page.keyboard.type("Ada\n")
        expect(page.get_by_role("button", name="Deal")).to_be_enabled()
        tab_to(page, "Deal")
        page.wait_for_timeout(600)  # Deal ignores the second half of a double-click.
        page.get_by_role("log", include_hidden=True).evaluate("""(log) => {
            window.said = [];
            new MutationObserver((all) => all.forEach(({ addedNodes }) =>
                addedNodes.forEach((line) => said.push(line.textContent)))
            ).observe(log, { childList: true })
        }""")
        page.keyboard.press("Enter")
        story, ranks = [], []
        while not story or not re.search("wins? the game", story[-1]):
            page.wait_for_function("() => said.length")
            assert focused(page) == "Card table"
            story.append(line := page.evaluate("said.shift()"))
            ranks += re.findall(r"plays? (\w+) of (?:clubs|diamonds|hearts|spades)", line)
            ranks *= not re.search("collects? |takes? ", line)
            page.wait_for_timeout(120)  # Any faster, and the server would turn the keys down.
            if len(ranks) > 1 and ranks[-1] == ranks[-2]:
                page.keyboard.press("Space")
            elif line.endswith(("Your turn.", "Collect the pile.")):
                page.keyboard.press("f")
        game = slapkit.load(log)
        cards = sum(each.cards_played for each in slapkit.summary(game).seats)
        assert len(re.findall(r"plays? \w+ of ", " ".join(story))) == cards
        assert slapkit.summary(game).seats[0].piles_by_slap
        expect(page.get_by_role("button", name="Deal again")).to_be_visible()
        tab_to(page, "Results")
        tab_to(page, "Deal again")
        page.keyboard.press("Enter")
        expect(page.get_by_role("application")).to_be_focused()


def test_nothing_is_announced_twice_and_the_cards_have_names(resumed, visit, expect):
    game = laid(presets.ers(), "2H 3C", "9S 4D")
    with resumed(game) as server:
        ada, bo = visit(server.url, DESKTOP, "Ada"), visit(server.url, DESKTOP, "Bo")
        shows(bo, game)
        expect(ada.locator('[data-seat="1"] .note')).not_to_have_text("away")
        ada.keyboard.press("f")
        shows(bo, game.play(0))
        ada.close()
        expect(bo.locator('[data-seat="0"] .note')).to_have_text("away")
        assert heard(bo)[1:] == ["Ada plays 2 of hearts. Your turn."]
        expect(bo.get_by_role("img", name="2 of hearts")).to_be_visible()


def test_space_presses_the_button_that_has_the_focus(resumed, visit, expect, tmp_path):
    with resumed(LAST_SLAP, "--pace", 99, "--reaction", 99) as server:
        ada = visit(server.url, DESKTOP, "Ada")
        shows(ada, LAST_SLAP)
        tab_to(ada, "Rules")
        ada.keyboard.press("Space")
        expect(ada.get_by_role("dialog")).to_be_visible()
        ada.keyboard.press("Escape")
        assert (focused(ada), slapkit.load(tmp_path / "game.jsonl").over) == ("Card table", False)


def test_forced_colours_keep_the_cards_and_the_turn_visible(resumed, visit):
    with resumed(LAST_SLAP, "--pace", 99, "--reaction", 99) as server:
        ada = visit(server.url, DESKTOP | {"forced_colors": "active"}, "Ada")
        shows(ada, LAST_SLAP)
        lines = "(all, what) => all.map((e) => getComputedStyle(e)[what] !== 'none')"
        assert set(ada.locator(".card, button:visible").evaluate_all(lines, "borderStyle")) == {
            True
        }
        assert ada.locator(".name").evaluate_all(lines, "outlineStyle") == [False, True]


@pytest.mark.parametrize("device", [ZOOMED, {"viewport": {"width": 320, "height": 568}}])
def test_everything_can_be_reached_and_read_when_zoomed_in(device, resumed, visit, expect):
    def can_be_read(page):
        smallest = page.locator("body *:visible").evaluate_all("""(all) => Math.min(...all
            .filter((e) => [...e.childNodes].some((n) => n.nodeType === 3 && n.data.trim()))
            .map((e) => parseFloat(getComputedStyle(e).fontSize)))""")
        return smallest >= 10 and page.evaluate("document.documentElement.scrollWidth") == 320

    with resumed(LAST_SLAP, "--pace", 99, "--reaction", 99) as server:
        ada = visit(server.url, device, "Ada")
        shows(ada, LAST_SLAP)
        assert can_be_read(ada)
        ada.locator(".pile").scroll_into_view_if_needed()
        expect(ada.get_by_role("img", name="7 of spades")).to_be_in_viewport(ratio=0.95)
        ada.keyboard.press("Space")
        again = ada.get_by_role("button", name="Deal again")
        expect(again).to_be_visible()
        assert can_be_read(ada)
        for each in (ada.get_by_role("heading", name="You win!"), ada.get_by_text("2. Bo"), again):
            each.scroll_into_view_if_needed()
            expect(each).to_be_in_viewport(ratio=0.99)


def test_the_names_of_cards_stay_readable_at_a_full_table(resumed, visit):
    game = laid_with_piles(presets.fruit_bell(), ["2H 4H"] * 5)
    with resumed(game) as server:
        ada = visit(server.url, ZOOMED, "Ada")
        shows(ada, game)
        assert ada.get_by_role("img", name="4 strawberries").count() == 5


def test_the_letter_keys_work_on_a_russian_layout(resumed, visit):
    game = laid(presets.ers(), "2H 3C", "9S 4D")
    with resumed(game, "--pace", 99) as server:
        ada = visit(server.url, DESKTOP, "Ada")
        shows(ada, game)
        # Playwright's keyboard is American, so send what the system sends for the key marked F.
        key = {"type": "keyDown", "key": "\N{CYRILLIC SMALL LETTER A}", "code": "KeyF"}
        ada.context.new_cdp_session(ada).send("Input.dispatchKeyEvent", key)
        shows(ada, game.play(0))


def test_a_game_is_played_with_site_data_blocked(browser, expect):
    page = browser.new_context(**DESKTOP).new_page()
    page.add_init_script("""for (const name of ["localStorage", "sessionStorage"])
        Object.defineProperty(window, name, { get() { throw new DOMException("Denied") } })""")
    with command("--seed", 1, "--players", 2, "--pace", 99, *PATIENT) as server:
        page.goto(server.url)
        sit(page, "Ada")
        page.get_by_role("button", name="Deal").click()
        shows(page, game := Game.deal(presets.ers(), 2, seed="1"))
        page.keyboard.press("f")
        shows(page, game.play(0))
    page.context.close()


def test_sound_is_off_at_first_and_a_match_sounds_like_any_card(resumed, visit, expect):
    game = laid(presets.ers(), "2H 7C 4C 5C", "7S 7D 9D")
    with resumed(game) as server:
        ada, bo = visit(server.url, DESKTOP, "Ada"), visit(server.url, DESKTOP, "Bo")
        ada.evaluate("""() => {
            window.notes = [];
            OscillatorNode.prototype.start = function () { notes.push(this.frequency.value) };
            OscillatorNode.prototype.stop = () => {};
        }""")

        def notes_of(action):
            nonlocal game
            shows(page := [ada, bo][action.seat], game)
            page.wait_for_timeout(100)
            page.keyboard.press("Space" if action.kind == "slap" else "f")
            shows(ada, game := game.apply(action))
            ada.wait_for_function("on => !on || notes.length", arg=len(game.log) > 2)
            return ada.evaluate("notes.splice(0)")

        assert notes_of(slapkit.Play(0)) + notes_of(slapkit.Play(1)) == []
        ada.get_by_role("button", name="Sound").click()
        a_match, and_your_turn = notes_of(slapkit.Play(0)), notes_of(slapkit.Play(1))
        won, no_match = notes_of(slapkit.Slap(0)), notes_of(slapkit.Play(0))
        wrong = notes_of(slapkit.Slap(0))
        assert a_match == no_match == and_your_turn[:-1]
        assert len({tuple(each) for each in (a_match, and_your_turn, won, wrong)}) == 4


def test_word_of_a_lost_game_goes_when_you_sit_down_again(visit, expect):
    with command(*PATIENT) as first:
        ada = visit(first.url)
        sit(ada, "Ada")
        ada.get_by_role("button", name="Deal").click()
        expect(ada.get_by_role("application")).to_be_visible()
    with command(*PATIENT, port=first.port):
        expect(ada.get_by_text("the game was lost")).to_be_visible()
        sit(ada, "Ada")
        expect(ada.get_by_text("the game was lost")).to_be_hidden()

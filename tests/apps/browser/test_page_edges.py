"""Edges of the page: where the focus goes, what is announced, and switching the sound off."""

import pytest

from slapkit import presets
from tests.apps.browser.page import DESKTOP, laid, shows
from tests.apps.browser.test_page_accessibility import focused, heard, tab_to
from tests.support.browsers import chromium_only

pytestmark = [pytest.mark.browser, pytest.mark.extras]

GAME = laid(presets.ers(), "2H 3C 5C", "9S 4D 6D")
SLOW_BOTS = "--pace", 99, "--reaction", 99


def test_sound_that_is_switched_off_again_is_silent(resumed, visit):
    with resumed(GAME) as server:
        ada, bo = visit(server.url, DESKTOP, "Ada"), visit(server.url, DESKTOP, "Bo")
        shows(ada, GAME)
        shows(bo, GAME)
        ada.evaluate("""() => {
            window.notes = 0;
            OscillatorNode.prototype.start = () => { notes += 1 };
            OscillatorNode.prototype.stop = () => {};
        }""")
        ada.get_by_role("button", name="Sound").click()
        ada.keyboard.press("f")
        shows(ada, GAME.play(0))
        assert ada.evaluate("notes") == 1
        ada.get_by_role("button", name="Sound").click()
        shows(bo, GAME.play(0))
        bo.keyboard.press("f")
        shows(ada, GAME.play(0).play(1))
        assert ada.evaluate("notes") == 1


def test_the_keys_still_play_after_you_decide_not_to_leave(resumed, visit):
    with resumed(GAME, *SLOW_BOTS) as server:
        ada = visit(server.url, DESKTOP, "Ada")
        shows(ada, GAME)
        ada.on("dialog", lambda question: question.dismiss())
        ada.get_by_role("button", name="Leave").click()
        assert focused(ada) == "Card table"
        ada.keyboard.press("f")
        shows(ada, GAME.play(0))


def test_the_sound_button_keeps_the_focus_when_a_key_presses_it(resumed, visit, expect):
    with resumed(GAME, *SLOW_BOTS) as server:
        ada = visit(server.url, DESKTOP, "Ada")
        shows(ada, GAME)
        tab_to(ada, "Sound")
        for pressed in ("true", "false"):
            ada.keyboard.press("Space")
            assert focused(ada) == "Sound"
            expect(ada.get_by_role("button", name="Sound")).to_have_attribute(
                "aria-pressed", pressed
            )


def test_space_scrolls_the_results_when_they_have_the_focus(resumed, visit, expect):
    game = laid(presets.ers(), "7H 2C", "7S").play(0).play(1)
    with resumed(game, *SLOW_BOTS) as server:
        ada = visit(server.url, {"viewport": {"width": 640, "height": 240}}, "Ada")
        shows(ada, game)
        ada.keyboard.press("Space")
        expect(ada.get_by_role("heading", name="You win!")).to_be_visible()
        tab_to(ada, "Results")
        ada.keyboard.press("Space")
        expect(ada.get_by_role("region", name="Results")).not_to_have_js_property("scrollTop", 0)


def test_a_move_that_is_refused_is_announced(resumed, visit, expect):
    game = laid(presets.ers(), "2H", "9S 4D 6D").play(0)
    with resumed(game, *SLOW_BOTS) as server:
        ada = visit(server.url, DESKTOP, "Ada")
        shows(ada, game)
        ada.keyboard.press("f")
        expect(ada.get_by_role("log")).to_contain_text(
            "you have no cards to play", ignore_case=True
        )


@chromium_only("Playwright's keyboard is American, and only Chromium can be sent other keys")
def test_on_a_latin_layout_the_letter_counts_and_not_the_place_of_its_key(resumed, visit):
    with resumed(GAME, *SLOW_BOTS) as server:
        ada = visit(server.url, DESKTOP, "Ada")
        shows(ada, GAME)
        # In Colemak, the American F key is marked T, and the American E key is marked F.
        keyboard = ada.context.new_cdp_session(ada)
        keyboard.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": "t", "code": "KeyF"})
        ada.wait_for_timeout(500)
        assert ada.locator(".pile [data-card]").count() == 0
        keyboard.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": "f", "code": "KeyE"})
        shows(ada, GAME.play(0))


def test_each_card_of_an_answer_to_a_challenge_is_announced_as_your_turn(resumed, visit):
    game = laid(presets.ers(), "2H 3C 5C 8C", "KS 4D 6D").play(0).play(1)
    with resumed(game, *SLOW_BOTS) as server:
        ada = visit(server.url, DESKTOP, "Ada")
        shows(ada, game)
        ada.keyboard.press("f")
        shows(ada, game.play(0))
        assert heard(ada)[-1].endswith("Your turn.")

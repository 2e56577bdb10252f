"""Sitting down, losing the connection and coming back, in a real browser."""

import re
import signal

import pytest

from slapkit import presets
from tests.apps.browser.command import command
from tests.apps.browser.page import (
    DESKTOP,
    MARKUP,
    PATIENT,
    PHONE,
    laid,
    note,
    phone,
    played_between,
    sit,
    tap,
)

pytestmark = [pytest.mark.browser, pytest.mark.extras]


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


@pytest.mark.firefox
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
        tap(page.get_by_role("button", name="End this game"))
        sit(page, "Cy")
        expect(page.locator("#players b")).to_have_text(["Cy", "Bo"])
        tap(page.get_by_role("button", name="Leave"))
        expect(page.locator("#players b")).to_have_text(["Empty seat", "Bo"])


@pytest.mark.firefox
def test_a_newcomer_slaps_in(resumed, visit, expect):
    rules = presets.ers(slap_in=True).evolve(joining=True, time_limit=3000)
    with resumed(laid(rules, "7H 2C", "7S 9D").play(0).play(1)) as server:
        page = visit(server.url, PHONE)
        expect(page.locator(".clock")).to_have_text("50:00 left")
        sit(page, MARKUP)
        tap(page.locator("button.slap"))
        expect(page.locator(".mine .count")).to_have_text("2")
        expect(page.locator(".mine .name")).to_have_text(MARKUP)
        for _ in range(3):  # It runs on, though nothing happens.
            expect(page.locator(".clock")).not_to_have_text(page.inner_text(".clock"))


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


def test_the_countdown_stops_while_the_server_is_down(resumed, visit, expect):
    with resumed(laid(presets.ers().evolve(time_limit=3000), "7H 2C", "8S 9D")) as server:
        ada = visit(server.url, DESKTOP, "Ada")
        expect(ada.locator(".clock")).to_contain_text("left")
    expect(ada.locator("#notice")).to_contain_text("not answering")
    stopped = ada.inner_text(".clock")
    ada.wait_for_timeout(1500)
    assert ada.inner_text(".clock") == stopped


def test_a_seat_is_said_to_be_in_another_tab_only_while_it_is(visit, expect):
    with command(*PATIENT) as server:
        first = visit(server.url)
        sit(first, "Ada")
        second = visit(server.url, token=first.evaluate("sessionStorage.token"), beside=first)
        expect(first.locator("#lost-seat")).to_have_text("Your seat is open in another tab.")
        second.close()
        expect(first.locator("#lost-seat")).to_be_hidden()
        first.get_by_role("button", name="Continue as Ada").click()
        expect(first.locator("#players li").first).to_have_text("Adayou")


@pytest.mark.parametrize("taker", ["a bot", "Cy"])
def test_a_player_who_was_away_is_told_who_took_the_seat(taker, visit, expect):
    with command("--players", 2, *PATIENT) as server:
        ada, bo = visit(server.url), visit(server.url)
        sit(ada, "Ada")
        sit(bo, "Bo")
        bo.goto("about:blank")
        expect(ada.locator("#players small")).to_have_text(["you", "away"])
        if taker == "Cy":
            sit(visit(server.url), "Cy")
        else:
            ada.click("#deal")
            expect(ada.locator(".status")).to_have_text("Your turn")
        bo.goto(server.url)
        expect(bo.locator("#lost-seat")).to_contain_text(f"{taker} took your seat")
        expect(ada.locator("#lost-seat")).to_be_hidden()


def test_a_player_who_comes_and_goes_leaves_no_dead_seats(resumed, visit, expect):
    rules = presets.ers(slap_in=True).evolve(joining=True)
    with resumed(laid(rules, "7H 2C", "7S 9D")) as server:
        cy = visit(server.url)
        cy.on("dialog", lambda dialog: dialog.accept())
        for _ in range(8):
            sit(cy, "Cy")
            cy.click("#leave")
        sit(cy, "Cy")
        expect(cy.locator(".name")).to_have_text(["Ada", "Bo", "Cy"])


def test_after_a_game_the_page_offers_handicaps_and_then_shows_them(resumed, visit, expect):
    with resumed(played_between(0.4, 0.6)) as server:
        ada, bo = visit(server.url, DESKTOP, "Ada"), visit(server.url, phone(320, 568), "Bo")
        expect(bo.locator("#offer")).to_contain_text(re.compile(r"add 0\.[12]\d s to Ada"))
        tap(bo.get_by_role("button", name="Even things up"))
        expect(ada.locator("#players small").first).to_contain_text("you +0.")
        tap(bo.get_by_role("button", name="No handicaps"))
        expect(ada.locator("#players small").first).to_have_text("you")
        tap(bo.get_by_role("button", name="Even things up"))
        tap(bo.get_by_role("button", name="Deal again"))
        expect(bo.locator(".seat:has(.handicap) .name")).to_have_text(["Ada"])


def test_after_a_short_game_the_page_says_that_there_were_too_few_races(resumed, visit, expect):
    with resumed(laid(presets.ers(), "7H 2C", "7S").play(0).play(1).slap(0)) as server:
        ada = visit(server.url, PHONE, "Ada")
        expect(ada.locator("#offer")).to_be_visible()
        expect(ada.locator("#offer")).to_contain_text("it takes at least 20 more")
        expect(ada.locator("#even")).to_be_hidden()


def test_a_double_tap_on_even_things_up_does_not_undo_it(resumed, visit, expect):
    with resumed(played_between(0.4, 0.6)) as server:
        bo = visit(server.url, phone(320, 568), "Bo")
        bo.locator("#even").click(trial=True)
        box = bo.locator("#even").bounding_box()
        for _ in range(2):  # The second tap comes once the server has answered the first.
            bo.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            bo.locator("#uneven").wait_for()
        bo.wait_for_timeout(300)
        expect(bo.locator("#players small").first).to_contain_text("+0.")
        expect(bo.locator("#deal")).to_be_visible()


def test_the_lobby_offers_a_time_limit(visit, expect):
    with command(*PATIENT) as server:
        ada, bo = visit(server.url, PHONE), visit(server.url)
        sit(ada, "Ada")
        ada.get_by_label("Time limit").select_option(label="5 minutes")
        expect(bo.get_by_label("Time limit")).to_have_value("300")
        tap(ada.locator("#deal"))
        expect(bo.locator(".clock")).to_contain_text("4:5")
        bo.click("#show-rules")
        expect(bo.locator("#sheet")).to_contain_text("5 minutes")


def test_a_restart_with_no_log_says_that_the_game_was_lost(visit, expect):
    with command(*PATIENT) as first:
        ada = visit(first.url)
        sit(ada, "Ada")
        ada.click("#deal")
        expect(ada.locator(".status")).to_have_text("Your turn")
    with command(*PATIENT, port=first.port):
        expect(ada.locator("#lost-seat")).to_contain_text("the game was lost")
        sit(ada, "Ada")
        expect(ada.locator("#lost-seat")).to_be_hidden()


def test_a_script_that_floods_is_cut_off_and_gains_no_allowance(resumed, visit, expect):
    with resumed(laid(presets.ers(), "7H 2C", "8S 9D")) as server:
        bo = visit(server.url, DESKTOP, "Bo")
        expect(note(bo, 0)).to_have_text("away")
        code = bo.evaluate("""() => new Promise((done) => {
            const socket = new WebSocket(`ws://${location.host}/socket`);
            socket.onopen = () => socket.send(JSON.stringify({ type: "hello", token: "Ada" }));
            socket.onmessage = () => {
                socket.onmessage = null;
                for (let n = 0; n < 10000; n++) socket.send("0");
            };
            socket.onclose = ({ code }) => done(code);
        })""")
        assert code in (1006, 1008)  # It is 1006 if the flood holds up the closing handshake.
        expect(note(bo, 0)).to_have_text("away")

"""Whether everything fits on small screens, in a real browser."""

import pytest

from slapkit import Game, presets
from slapkit.penalties import Burn, Lockout
from tests.apps.browser.page import (
    NAMES,
    PHONE,
    laid_with_piles,
    note,
    shows,
    tap,
)

pytestmark = [pytest.mark.browser, pytest.mark.extras]


SCREENS = [(320, 568), (390, 664), (667, 375), (900, 600), (1100, 760)]
LONG_NAMES = [
    *("Ada", "Christopher", "Christopher (2)", "Wolfgang Amadeus", "Margaret"),
    *("Bot 6", "Bot 7", "Bot 8", "Bot 9"),
]
CUT = """(all) => all
    .filter((e) => e.scrollWidth > e.clientWidth + 1 || e.scrollHeight > e.clientHeight + 2)
    .map((e) => e.textContent)"""


def boxes(page, selector):
    found = page.locator(selector).evaluate_all(
        "(all) => all.map((e) => e.getBoundingClientRect())"
    )
    assert found, selector
    return found


def labels_can_be_read(page):
    """A card's long name may be cut at its end, but keeps room for several letters of 10 px."""
    return page.locator(".label").evaluate_all(
        """(all) => all.every((e) => parseFloat(getComputedStyle(e).fontSize) >= 10 &&
            e.scrollHeight <= e.clientHeight + 2 && e.clientWidth >= Math.min(e.scrollWidth, 26))"""
    )


def overlap(page, these, those):
    return any(
        min(a["right"], b["right"]) - max(a["left"], b["left"]) > 1
        and min(a["bottom"], b["bottom"]) - max(a["top"], b["top"]) > 1
        for a in boxes(page, these)
        for b in boxes(page, those)
    )


def on_the_felt(page, selector):
    (felt,) = boxes(page, ".felt")
    return all(
        felt["left"] <= box["left"] <= box["right"] <= felt["right"]
        and felt["top"] <= box["top"] <= box["bottom"] <= felt["bottom"]
        for box in boxes(page, selector)
    )


@pytest.mark.parametrize("seats", [5, 9])
def test_names_are_whole_and_a_banner_covers_no_name_or_card(seats, resumed, visit, expect):
    rules = presets.ers().evolve(wrong_slap=Burn(2) + Lockout())
    hands = ["7H 2C 3C 4C", *["9S 4D"] * (seats - 1)]
    with resumed(
        Game.from_hands(rules, hands, names=LONG_NAMES[:seats]).play(0), "--pace", 99
    ) as server:
        ada = visit(server.url, PHONE, "Ada")
        expect(ada.locator(".pile .card")).to_be_visible()
        tap(ada.locator("button.slap"))
        expect(ada.locator(".banner")).to_contain_text("You may not slap")
        for width, height in SCREENS:
            ada.set_viewport_size({"width": width, "height": height})
            assert ada.locator(".name, .banner").evaluate_all(CUT) == [], width
            assert not overlap(ada, ".banner", ".name, .card"), width
            assert not overlap(ada, ".pile .card", ".seat"), width
            assert on_the_felt(ada, ".name, .card, .banner"), width


@pytest.mark.parametrize("seats", [2, 4, 6, 9])
def test_every_pile_and_the_pool_can_be_read(seats, resumed, visit, expect):
    rules = presets.fruit_bell().evolve(points_to_win=10)
    game = laid_with_piles(rules, ["2H 4H"] * seats, pool="3D", names=LONG_NAMES)
    with resumed(game) as server:
        ada = visit(server.url, PHONE, "Ada")
        shows(ada, game)
        for width, height in SCREENS:
            ada.set_viewport_size({"width": width, "height": height})
            assert ada.locator(".name").evaluate_all(CUT) == [], width
            assert labels_can_be_read(ada), width
            assert on_the_felt(ada, ".name, .card, .score"), width
            assert not overlap(ada, ".up .card", ".hand .card, .name, .facts, .story"), width
            assert not overlap(ada, ".pool .card", ".seat, .facts"), width
            assert min(box["width"] for box in boxes(ada, ".up .card, .pool .card")) > 28, width


def test_the_rules_open_at_their_top_on_a_phone(resumed, visit, expect):
    with resumed(Game.deal(presets.ers(strict=True), NAMES)) as server:
        ada = visit(server.url, PHONE, "Ada")
        expect(note(ada, 4)).to_have_text("away")
        for _ in range(2):
            tap(ada.locator("#show-rules"))
            expect(ada.locator("#sheet > :first-child")).to_be_in_viewport()
            ada.locator("#sheet > :last-child").scroll_into_view_if_needed()
            expect(ada.locator("#sheet > :first-child")).not_to_be_in_viewport()
            tap(ada.get_by_role("button", name="Close"))


@pytest.mark.parametrize("seats", [2, 4, 6])
@pytest.mark.parametrize("preset", ["ers", "fruit_bell"])
def test_a_watcher_on_a_phone_can_read_every_seat(preset, seats, resumed, visit, expect):
    game = Game.deal(presets.ALL[preset](), LONG_NAMES[:seats], seed=1).play(0).play(1)
    with resumed(game) as server:
        watcher = visit(server.url, PHONE)
        shows(watcher, game)
        for width, height in [(375, 553), (320, 568), (667, 375)]:
            watcher.set_viewport_size({"width": width, "height": height})
            assert watcher.locator(".name").evaluate_all(CUT) == [], width
            assert labels_can_be_read(watcher), width
            assert on_the_felt(watcher, ".name, .card"), width
            assert not overlap(watcher, ".name", ".card, .story, .facts"), width
            assert boxes(watcher, ".story")[0]["width"] > 150, width

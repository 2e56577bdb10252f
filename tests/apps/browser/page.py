"""What the tests of the page share: screens, and things that a player does and sees."""

import slapkit
from slapkit import Game, Host, presets
from slapkit.bots import HumanLike
from tests.support.browsers import BROWSER


def phone(width, height):
    return {"viewport": {"width": width, "height": height}, "has_touch": True, "is_mobile": True}


DESKTOP = {"viewport": {"width": 1100, "height": 760}}
PHONE = phone(360, 640)
PATIENT = ("--patience", 3600)  # So that a slow machine is not played for.
MARKUP = "<img src=x>"
NAMES = ["Ada", "Bo", "Cy", "Charlotte", "Margaret"]


def laid(rules, *hands):
    return Game.from_hands(rules, hands, names=NAMES[: len(hands)])


def tap(target):
    """Touch something. In a stock Firefox, Playwright's tap does nothing, so click instead."""
    target.tap() if BROWSER == "chromium" else target.click()


def sit(page, name):
    page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Sit down").click()
    page.locator("#leave").wait_for()


def note(page, seat):
    return page.locator(f'[data-seat="{seat}"] .note')


def shows(page, game):
    """Wait until a page has painted a game's top cards and counts."""
    view = game.view(None)
    piles = {".pile": view.pool if game.rules.own_piles else view.pile}
    piles |= {f'[data-seat="{seat}"] .up': pile for seat, pile in enumerate(view.piles)}
    tops = {where: slapkit.to_data(pile[-1]) if pile else None for where, pile in piles.items()}
    page.wait_for_function(
        """([tops, sizes]) => {
            const root = document.getElementById("table").shadowRoot;
            const last = (what) => [...root?.querySelectorAll(what) ?? []].at(-1);
            const top = (where) => last(`${where} [data-card]`)?.dataset.card ?? null;
            return Object.entries(tops).every(([where, card]) => top(where) === card) &&
                sizes.every((n, s) => last(`[data-seat="${s}"] .hand .count`)?.textContent == n)
        }""",
        arg=[tops, list(view.hand_sizes)],
    )
    page.evaluate("new Promise(requestAnimationFrame)")


def played_between(quick, slow, seed=1):
    """A whole, timed game of ERS between Ada and Bo, who have these reaction times."""
    bots = {seat: HumanLike(reaction=mean, spread=0.08) for seat, mean in enumerate([quick, slow])}
    game = Game.deal(presets.ers().evolve(decks=4), NAMES[:2], seed=seed)
    host = Host(game, now=0.0, bots=bots, seed=seed)
    while not host.game.over:
        host.advance(host.deadline)
    return host.game


def laid_with_piles(rules, piles, pool="", names=NAMES):
    state = slapkit.State(hands=["2C 3C 4C"] * len(piles)).with_piles(piles, pool)
    return Game.from_state(rules, state, names=names[: len(piles)])

"""The pygame example, with no window. Time moves only when a test moves it."""

import json

import pytest

from slapkit import Game, Host, Slap, presets
from slapkit.bots import HumanLike

pytestmark = pytest.mark.extras
pygame = pytest.importorskip("pygame")

from examples import pygame_table as app  # noqa: E402


@pytest.fixture(autouse=True)
def picture(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    pygame.init()
    yield app.Picture(pygame.Surface(app.SIZE))
    pygame.quit()


def keys_for(view):
    """What two people who know the rules would press."""
    if view.matches:
        return ["a", "l"] if view.tick % 2 else ["l", "a"]
    if view.turn in (0, 2):
        hand, reserve = "qw" if view.turn == 0 else "po"
        return [reserve if view.reserve_sizes[view.turn] else hand]
    return ["return"]


@pytest.mark.parametrize("preset", presets.ALL)
def test_the_best_of_five_is_played_and_drawn(preset, picture):
    match = app.Match(app.new_host(presets.ALL[preset]().evolve(time_limit=10), 0.0))
    for step in range(5000):
        match.update(now := step * 0.2)
        if step % 7 == 0 or match.shown.over:
            picture.draw(match, now)
        if match.decided and match.shown.over:
            break
        assert not any(match.host.game.view(1).fronts)  # The bot sees no more than the people.
        for key in keys_for(match.shown):
            match.press(key, now + 0.1)
    wins = match.host.wins
    assert max(wins) == 3 or sum(wins) == 5
    assert picture.result(match).startswith("The match goes to")
    match.press("return", now)
    assert match.host.game.over


def test_a_card_counts_from_when_it_lands_and_a_pause_hides_it(picture):
    game = Game.from_hands(presets.ers().evolve(time_limit=60), ["7H 2C", "9D", "7S 4C"], first=2)
    bot = HumanLike(reaction=0.5, spread=0, miss=0, wrong=0)
    match = app.Match(Host(game.play(2), now=0.0, bots={1: bot}, show_delay=app.FLIGHT))
    match.press("q", 1.0)
    match.update(1.0)
    assert (len(match.shown.pile), match.flights) == (1, [(app.SEATS[0], app.MIDDLE)])
    match.update(1.25)
    picture.draw(match, 1.25)
    assert picture.screen.get_at((490, 295)) == pygame.Color("white")
    match.press("space", 1.3)
    match.update(50.0)
    picture.draw(match, 50.0)
    assert picture.screen.get_at((490, 295)) == pygame.Color(app.FELT)
    match.press("space", 60.0)
    match.press("l", 60.4)  # That is 0.45 s of play after it landed.
    assert match.host.referee.race.winner == 2


def test_closing_the_window_saves_and_the_next_start_goes_on(tmp_path, monkeypatch):
    def run(*keys):
        events = [pygame.event.Event(pygame.KEYDOWN, key=key) for key in keys]
        events.append(pygame.event.Event(pygame.QUIT))
        monkeypatch.setattr(pygame.display, "flip", lambda: pygame.event.post(events.pop(0)))
        app.main("slappy", tmp_path / "match.json")
        return Host.restore(json.loads((tmp_path / "match.json").read_text()))

    first = run(pygame.K_q)
    assert (first.paused, len(first.game.state.pile)) == (True, 1)
    second = run(pygame.K_SPACE, pygame.K_l)
    assert second.game.continues(first.game)
    assert Slap(2, seen=1) in [entry.action for entry in second.game.log]

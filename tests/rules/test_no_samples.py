"""A part is asked only what a real game asks it, and its exceptions reach the caller."""

import attrs
import pytest

from docs.playground import solo
from docs.playground.mixing import Boxes
from slapkit import (
    ChallengePolicy,
    Game,
    Pattern,
    Penalty,
    Trigger,
    presets,
    simulate,
    svg,
)
from slapkit.apps.browser import Table
from slapkit.bots import HumanLike
from tests.support.helpers import table

ASKED = []
BOT = HumanLike(wrong=0.2, memory=0.5)


@attrs.frozen
class NotedPattern(Pattern):
    inner: Pattern

    def matches(self, pile):
        ASKED.append(pile)
        return self.inner.matches(pile)


@attrs.frozen
class NotedPenalty(Penalty):
    inner: Penalty

    def sanctions(self, foul):
        ASKED.append(foul)
        return self.inner.sanctions(foul)


@attrs.frozen
class NotedPolicy(ChallengePolicy):
    inner: ChallengePolicy

    def after_play(self, flip):
        ASKED.append(flip)
        return self.inner.after_play(flip)


@attrs.frozen
class NotedTrigger(Trigger):
    def effects(self, cue):
        ASKED.append(cue)
        return ()


@pytest.fixture(params=presets.ALL)
def rules(request):
    plain = presets.ALL[request.param]()
    ASKED.clear()
    return plain.evolve(
        pattern=NotedPattern(plain.pattern),
        wrong_slap=NotedPenalty(plain.wrong_slap),
        challenge=NotedPolicy(plain.challenge),
        triggers=[NotedTrigger()],
    )


def assert_all_were_asked_by(game):
    asked = set(ASKED)
    ASKED.clear()
    for moment in game.replay():  # A host also tries a move that then loses a race.
        list(map(moment.apply, moment.moves))
    assert len(asked) > 20
    assert asked <= set(ASKED)


def test_the_sheet_and_the_warnings_ask_nothing(rules):
    assert rules.describe()
    rules.warnings()
    assert ASKED == []


def test_simulate_and_its_bots_ask_only_what_the_game_did(rules):
    def keep(game):
        return {"game": game}

    report = simulate(rules, [BOT] * 3, games=1, seed=1, max_actions=120, measure=keep)
    assert_all_were_asked_by(report.rows[0]["game"])


def test_narration_pictures_and_the_browser_game_ask_only_what_the_game_did(rules):
    table, cursor = Table(Game.deal(rules, 3, seed=1), {}, now=0, bots=[BOT], seed=1), None
    while len(table.host.game.log) < 80 and (now := table.host.deadline) is not None:
        table.host.advance(now)
        cursor = table.message_for(0, now, cursor)["cursor"]
        table.host.game.narrate()
        svg.table(table.host.game.view(0))
    assert_all_were_asked_by(table.host.game)


@pytest.mark.extras
def test_the_terminal_game_asks_only_what_the_game_did(rules):
    from slapkit.apps.terminal import commentary
    from slapkit.apps.terminal.table import Table

    table = Table(Game.deal(rules, 3, seed=1), [BOT] * 3, seed=1)
    table.hand_over()
    while len(table.host.game.log) < 80 and not table.view.over:
        table.wait(0.5)
        while table.news:
            list(commentary.tell(table.news.pop(), set()))
        commentary.status(table.latest, table.taking)
    assert_all_were_asked_by(table.host.game)


def test_the_playground_asks_only_what_the_game_did(rules, monkeypatch):
    monkeypatch.setattr(solo, "rules_in", lambda toml: rules)
    Boxes(rules, "ers").locked()
    assert ASKED == []
    now = [0.0]
    page = solo.Solo(lambda: now[0])
    page.deal("", 3, "quick", seed=1)
    host = page._table.host
    host.set_bot(0, BOT, at=0)
    while len(host.game.log) < 60 and host.deadline is not None:
        now[0] = host.deadline
        host.advance(now[0])
        if not host.game.over:
            page.advance()
    assert_all_were_asked_by(host.game)


def test_an_exception_from_a_part_is_never_swallowed():
    @attrs.frozen
    class Broken(NotedPattern):
        def say(self, cards, card_names):
            raise KeyError("say")

        def can_match(self, cards):
            raise KeyError("can_match")

    game = table("7H 2C|7S", "p0 p1 s0", pattern=Broken(presets.ers().pattern))
    for use in (game.narrate, game.rules.warnings, lambda: game.rules.explain("7H 7S")):
        with pytest.raises(KeyError):
            use()

"""A host's call happens whole or not at all, whenever a part or a bot raises."""

import json
from collections import Counter
from random import Random

import attrs
import pytest

from slapkit import CallTime, Game, Host, Leave, Pattern, Penalty, Play, Slap, Trigger, presets
from slapkit.bots import HumanLike, Intent
from slapkit.patterns import Doubles
from tests.realtime.test_host import STEADY, kinds, stored
from tests.support.helpers import table


class Broke(Exception):
    pass


class Fuse:
    """Counts the calls of the parts and the bots, and makes one of them raise."""

    calls, blows_at, blown = Counter(), None, False

    @classmethod
    def burn(cls, who):
        cls.calls[who] += 1
        if cls.blown or (who, cls.calls[who]) == cls.blows_at:
            raise Broke


@pytest.fixture(autouse=True)
def _new_fuse():
    Fuse.calls, Fuse.blows_at, Fuse.blown = Counter(), None, False


@attrs.frozen
class Fragile(Pattern):
    inner: Pattern

    def matches(self, pile):
        Fuse.burn("part")
        return self.inner.matches(pile)


@attrs.frozen
class FragilePenalty(Penalty):
    inner: Penalty

    def sanctions(self, foul):
        Fuse.burn("part")
        return self.inner.sanctions(foul)


@attrs.frozen
class FragileTrigger(Trigger):
    def effects(self, cue):
        Fuse.burn("part")
        return ()


class FragileBot:
    def decide(self, view, rng):
        intent = HumanLike(wrong=0.2, pace=0.4).decide(view, rng)
        Fuse.burn("bot")
        return intent


PLUGINS = [Fragile, FragilePenalty, FragileTrigger]


def fragile(rules):
    parts = {"pattern": Fragile(rules.pattern), "wrong_slap": FragilePenalty(rules.wrong_slap)}
    return rules.evolve(**parts, triggers=[FragileTrigger()], pack="A 2 3", decks=2, time_limit=60)


def evening(rules, blows_at, restore):
    """Play a script of every kind of call, making each again if it raises. Return what happened."""
    Fuse.calls, Fuse.blows_at = Counter(), blows_at
    bots, rng, games = {1: FragileBot(), 2: FragileBot()}, Random(1), []
    host = Host(Game.deal(rules, 3, seed=1), now=0, bots=bots, seed=1, lag={0: 0.1})

    def again_if_it_raises(call):
        try:
            return call()
        except Broke:
            return call()

    for step in range(1, 25):
        now = step * 0.45
        again_if_it_raises(lambda: host.advance(now, catch_up=step % 2 == 0))  # noqa: B023
        tick, mine = host.game.state.tick, host.game.turn == 0
        move = host.game.moves[0] if mine and rng.random() < 0.8 else Slap(0)
        call = {
            8: lambda: host.pause(now),  # noqa: B023
            9: lambda: host.resume(now),  # noqa: B023
            12: lambda: host.set_bot(2, bots[1], at=now),  # noqa: B023
            16: lambda: games.append(host.rematch(at=now)),  # noqa: B023
        }.get(step, lambda: host.submit(move.aimed_at(tick), at=now))  # noqa: B023
        again_if_it_raises(call)
        if restore:
            data, Fuse.blows_at, calls = json.dumps(host.snapshot()), None, Fuse.calls.copy()
            host = Host.restore(json.loads(data), bots=host.bots, game=host.game)
            Fuse.calls, Fuse.blows_at = calls, blows_at
    again_if_it_raises(lambda: host.advance(12, catch_up=True))
    return games, host.game, host.wins, host.news(0).races


SLOW = [pytest.param(name, marks=pytest.mark.slow) for name in ("irish_snap", "totem", "ers")]


@pytest.mark.parametrize("name", ["snap", *SLOW])
@pytest.mark.parametrize("restore", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_whichever_call_raises_the_game_is_that_of_an_unbroken_host(name, restore):
    rules = fragile(presets.ALL[name]())
    unbroken, calls = evening(rules, None, restore), Fuse.calls
    assert min(calls["part"], calls["bot"]) > 30
    for point in [(who, n + 1) for who, count in calls.items() for n in range(count)]:
        assert evening(rules, point, restore) == unbroken, point


@pytest.mark.parametrize("name", ["ers", "irish_snap", "classic_snap"])
@pytest.mark.parametrize(
    ("call", "done"),
    [
        (lambda host: host.submit(Leave(0), at=5), lambda host: host.game.state.gone == {0}),
        (lambda host: host.submit(CallTime(0), at=5), lambda host: host.game.state.time_called),
        (lambda host: host.pause(5), lambda host: host.paused),
        (lambda host: host.set_bot(1, None, at=5), lambda host: not host.bots),
        (lambda host: host.rematch(at=5), lambda host: host.news(0).game_number == 1),
    ],
)
def test_a_table_with_a_broken_part_can_be_left_paused_and_dealt_again(name, call, done, caplog):
    game = table("5C 6D|9D 4C|8H 2H", "p0", fragile(presets.ALL[name]()))
    host = Host(game, now=0, bots={1: STEADY}, play_after=2)
    Fuse.blown = True
    with pytest.raises(Broke):
        host.advance(5)
    assert (host.game.log, host.deadline) == (game.log, 1)
    call(host)
    assert done(host)
    assert type(caplog.records[0].exc_info[1]) is Broke


def test_nothing_changes_if_a_part_raises_as_moves_are_replayed_for_the_bots():
    def before_a_slap():
        Fuse.calls = Counter()
        host = Host(table("5C 6D 7S|9D 4C", pattern=Fragile(Doubles())), now=0, bots={1: STEADY})
        host.submit(Play(0, seen=0), at=1)
        return host

    before_a_slap().submit(Slap(0, seen=2), at=2.5)  # The bot's card is due first.
    Fuse.blows_at = "part", Fuse.calls["part"]
    before = (host := before_a_slap()).snapshot()
    with pytest.raises(Broke):
        host.submit(Slap(0, seen=2), at=2.5)
    assert host.snapshot() == before


def test_a_persons_move_waits_for_a_move_that_was_due_and_raises():
    host = Host(table("5C 6D|9D 4C", "p0", pattern=Fragile(Doubles())), now=0, bots={1: STEADY})
    Fuse.blown, before = True, host.snapshot()
    with pytest.raises(Broke):
        host.submit(Slap(0, seen=1), at=2)
    assert host.snapshot() == before


class Hopeless:
    def decide(self, view, rng):
        raise Broke


def test_only_advance_raises_a_bots_error_and_the_other_bots_play_on(caplog):
    host = Host(table("2C 5D|9D 4C|8H 3H"), now=0, bots={1: STEADY, 2: Hopeless()})
    host.submit(Play(0, seen=0), at=1)
    assert ([type(each.exc_info[1]) for each in caplog.records], host.deadline) == ([Broke] * 2, 1)
    for deadline in (1.5, 2):
        with pytest.raises(Broke):
            host.resume(host.deadline)
        assert host.deadline == stored(host, bots=host.bots).deadline == deadline
    host.set_bot(2, STEADY, at=1.5)
    host.advance(3, catch_up=True)
    assert kinds(host) == [("play", 0, 1), ("play", 1, 2), ("play", 2, 3)]


def test_a_tempo_that_raises_is_reported_and_its_last_value_is_used(caplog):
    host = Host(
        table("2C 5D|9D 4C"), now=0, bots={1: STEADY}, tempo=lambda game: 2 / (1 - len(game.log))
    )
    host.submit(Play(0, seen=0), at=1)
    assert (type(caplog.records[0].exc_info[1]), host.deadline) == (ZeroDivisionError, 3)


def test_bots_in_different_seats_and_positions_draw_different_numbers():
    drawn = []

    class Gambler:
        def decide(self, view, rng):
            drawn.append(rng.random())
            return Intent(view.moves[0], 1) if view.moves else None

    Host(table("2C 5D|9D 4C"), now=0, bots={0: Gambler(), 1: Gambler()}).advance(3, catch_up=True)
    assert len(set(drawn)) == len(drawn) == 8

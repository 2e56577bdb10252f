"""Hypothesis strategies.

Own piles, points and card names come only with `allow_own_piles`, since tests that were written
for games with one pile would fail on them.
"""

from random import Random
from typing import Literal

from hypothesis import strategies as st

from slapkit import challenges, presets
from slapkit import effects as effect_kinds
from slapkit import patterns as pattern_kinds
from slapkit import penalties as penalty_kinds
from slapkit.actions import Action, Leave, Play, Slap
from slapkit.card import Card, Cards, deck
from slapkit.challenges import ChallengePolicy
from slapkit.effects import Effect
from slapkit.game import Game
from slapkit.patterns import Pattern
from slapkit.penalties import Penalty
from slapkit.rules import Contest, Extras, Goal, Lead, Refill, Rules
from slapkit.rules.fields import SHEDDING
from slapkit.state import Place
from slapkit.testing.random_play import host_actions, random_action
from slapkit.triggers import OnPileWon, OnPlay, OnSlap, Trigger

_FEW = st.integers(1, 3)
_FLAG = st.booleans()
_WITH_DEFAULTS = [
    cls
    for cls in pattern_kinds.BUILT_IN.values()
    if cls.__module__ != pattern_kinds.AnyPair.__module__ and cls is not pattern_kinds.OnTop
]
_CARD_NAMES = st.sampled_from([{}, {"A": "taco", "2": "cat"}, {"*D": "bananas", "AD": "<b>1 & {}"}])


def cards(*, jokers: bool = True) -> st.SearchStrategy[Card]:
    """Any card."""
    return st.sampled_from(deck(jokers=int(jokers)))


def piles(
    *, min_size: int = 0, max_size: int = 10, jokers: bool = True
) -> st.SearchStrategy[Cards]:
    """Any cards in any order, repeats included."""
    return st.lists(cards(jokers=jokers), min_size=min_size, max_size=max_size).map(tuple)


def patterns(*, allow_own_piles: bool = False) -> st.SearchStrategy[Pattern]:
    """The built-in patterns with any options, alone or combined.

    Args:
        allow_own_piles: Also generate `AnyPair`, `SuitTotal` and `Anywhere`.
    """
    shapes = st.lists(
        st.sampled_from(["*", "K", "J/Q/K", "QS", "JK", "*H", "red", "black/A"]),
        min_size=1,
        max_size=3,
    )
    lone = st.one_of(
        *map(st.builds, _WITH_DEFAULTS),
        st.builds(pattern_kinds.Sandwich, _FEW),
        st.builds(pattern_kinds.Marriage, _FLAG),
        st.builds(pattern_kinds.SumToTen, st.integers(0, 2), _FLAG),
        st.builds(pattern_kinds.AddToTen, _FEW),
        st.builds(pattern_kinds.Run, st.integers(2, 4), _FLAG, _FLAG),
        st.builds(pattern_kinds.Flush, st.integers(2, 3)),
        st.builds(pattern_kinds.OnTop, shapes.map(" ".join), _FLAG),
        st.builds(pattern_kinds.Count, within=st.integers(0, 1)),
        st.builds(pattern_kinds.Count, st.sampled_from(["A 2 3 4 5", "K K 7"])),
    )
    if allow_own_piles:
        lone |= st.one_of(
            st.builds(pattern_kinds.AnyPair, st.sampled_from(["rank", "suit", "card"])),
            st.builds(pattern_kinds.SuitTotal, st.integers(1, 10)),
            st.builds(pattern_kinds.Anywhere, st.sampled_from(["K", "*H", "red", "J/Q/JK"])),
        )
    return st.recursive(
        lone,
        lambda inner: st.one_of(
            st.lists(inner, min_size=2, max_size=4).map(pattern_kinds.any_of),
            st.builds(Pattern.__and__, inner, inner),
            st.builds(Pattern.__invert__, inner),
            st.builds(Pattern.as_condition, inner),
            st.builds(Pattern.named, inner, st.sampled_from(["twins", "hot one"])),
        ),
        max_leaves=6,
    )


def penalties(*, allow_own_piles: bool = False) -> st.SearchStrategy[Penalty]:
    """The built-in penalties with any options, alone or combined.

    Args:
        allow_own_piles: Also generate `PoolPile` and `LosePoints`.
    """
    lone = st.one_of(
        st.builds(penalty_kinds.NoPenalty),
        st.builds(penalty_kinds.GiveCards, _FEW),
        st.builds(penalty_kinds.Discard, _FEW),
        st.builds(penalty_kinds.Burn, _FEW, _FLAG),
        st.builds(penalty_kinds.Lockout, st.none() | _FEW),
        st.builds(penalty_kinds.Lockout, _FEW, st.just(True)),
        st.builds(penalty_kinds.PayEach, _FEW),
        st.builds(penalty_kinds.TakePile),
        st.builds(penalty_kinds.ForfeitPile),
        st.builds(penalty_kinds.Eject),
    )
    if allow_own_piles:
        lone |= st.builds(penalty_kinds.PoolPile) | st.builds(penalty_kinds.LosePoints, _FEW)
    return st.recursive(
        lone,
        lambda inner: st.one_of(
            st.builds(Penalty.__add__, inner, inner),
            st.builds(penalty_kinds.FromNth, _FEW, inner),
            st.builds(penalty_kinds.OncePerCard, inner),
            st.builds(penalty_kinds.WhenEmpty, inner),
        ),
        max_leaves=3,
    )


def challenge_policies() -> st.SearchStrategy[ChallengePolicy]:
    """The built-in challenge policies with any options."""
    chances = st.dictionaries(st.sampled_from(["J", "Q", "K", "A", "JK"]), st.integers(1, 4))
    return st.one_of(
        st.builds(challenges.NoChallenge),
        st.builds(challenges.FaceCards, pass_on=_FLAG),
        st.builds(challenges.FaceCards, chances, st.sampled_from(["", "10", "2 10"]), _FLAG),
    )


def effects(*, allow_own_piles: bool = False) -> st.SearchStrategy[Effect]:
    """The effects with any options. They name only seats 0 and 1, which every table has.

    Args:
        allow_own_piles: Also generate `Pool`, `Score`, `For` and a `Pay` with no `to`.
    """
    seats = st.integers(0, 1)
    plain: st.SearchStrategy[Effect] = st.one_of(
        st.builds(effect_kinds.Reverse),
        st.builds(effect_kinds.Skip, _FEW),
        st.builds(effect_kinds.Shuffle, _FLAG),
        st.builds(effect_kinds.Pay, _FEW, seats | st.sampled_from(Place)),
        st.builds(effect_kinds.Lock, st.none() | _FEW),
        st.builds(effect_kinds.Lock, _FEW, st.just(True)),
        st.builds(effect_kinds.GivePile, st.none() | seats),
        st.builds(effect_kinds.RemoveEmpty),
        st.builds(effect_kinds.Remove),
        st.builds(effect_kinds.Win),
    )
    if not allow_own_piles:
        return plain
    plain |= st.one_of(
        st.builds(effect_kinds.Pool),
        st.builds(effect_kinds.Pay, _FEW),
        st.builds(effect_kinds.Score, st.integers(-2, 3), _FLAG),
    )
    return plain | st.builds(effect_kinds.For, seats | st.sampled_from(effect_kinds.Who), plain)


def triggers(*, allow_own_piles: bool = False) -> st.SearchStrategy[Trigger]:
    """The built-in triggers, with any patterns and effects.

    Args:
        allow_own_piles: Passed on to `patterns` and `effects`.
    """
    some = st.lists(effects(allow_own_piles=allow_own_piles), min_size=1, max_size=3)
    common = st.sampled_from(["red", "*S", "8/9"]).map(pattern_kinds.OnTop)
    often = common | patterns(allow_own_piles=allow_own_piles)
    return st.one_of(
        st.builds(OnPlay, often, some), st.builds(OnSlap, often, some), st.builds(OnPileWon, some)
    )


def _open_to_newcomers(rules: Rules, joining: bool) -> Rules:
    return rules.evolve(joining=joining and rules.slap_in and rules.goal not in SHEDDING)


def _with_points(rules: Rules, points: int | None, names: dict[str, str]) -> Rules:
    scoring = [OnPileWon(effect_kinds.Score())] if points else []
    return rules.evolve(
        points_to_win=points, card_names=names, triggers=[*rules.triggers, *scoring]
    )


def _with_own_piles(
    rules: Rules, contest: Contest, refill: Refill, by: Literal["suit", "rank"] | None
) -> Rules:
    # Few other patterns match often among the top cards, and so there would be few duels.
    pattern = rules.pattern | pattern_kinds.AnyPair(by) if by else rules.pattern
    return rules.evolve(own_piles=True, contest=contest, refill=refill, pattern=pattern)


def rules(*, allow_own_piles: bool = False) -> st.SearchStrategy[Rules]:
    """The presets, and anything else that built-in parts can make.

    Args:
        allow_own_piles: Also generate rules with own piles, points and card names, the parts that
            go with them, and their presets. Without it, every game has one pile.
    """
    costs = penalties(allow_own_piles=allow_own_piles)
    composed = st.builds(
        Rules,
        pattern=patterns(allow_own_piles=allow_own_piles),
        challenge=challenge_policies(),
        wrong_slap=costs,
        out_of_turn=costs,
        missed_slap=costs,
        slap_in=_FLAG,
        lead=st.sampled_from(Lead),
        goal=st.sampled_from(Goal),
        decks=st.integers(1, 2),
        jokers=st.integers(0, 4),
        hand_size=st.integers(1, 6) | st.none(),
        reserve_size=st.integers(0, 3),
        hands_face_out=_FLAG,
        triggers=st.lists(triggers(allow_own_piles=allow_own_piles), max_size=2),
        contest=st.sampled_from([Contest.FIRST_WINS, Contest.LAST_TAKES]),
        slap_when_owed=_FLAG,
        blunder=costs,
        share_on_leaving=_FLAG,
        time_limit=st.sampled_from([None, 20, 90.5]),
        pack=st.sampled_from([None, "A 2 3 4 5 6 7 J Q K", "A 2 K Q 7H 7H JK"]),
        extras=st.sampled_from(Extras),
    )
    composed = st.builds(_open_to_newcomers, composed, _FLAG)
    ready_made = [preset() for preset in presets.ALL.values()]
    if not allow_own_piles:
        return composed | st.sampled_from([each for each in ready_made if not each.own_piles])
    with_points = st.builds(_with_points, composed, st.none() | st.integers(1, 12), _CARD_NAMES)
    with_piles = st.builds(
        _with_own_piles,
        with_points,
        st.sampled_from([Contest.FIRST_WINS, Contest.WINS_MATCHED, Contest.DUEL]),
        st.sampled_from(Refill),
        st.sampled_from(["suit", "rank", None]),
    )
    return st.one_of(with_piles, with_points, st.sampled_from(ready_made))


def actions(game: Game) -> st.SearchStrategy[Action]:
    """Any action that a game accepts without raising, including fouls and the host's actions."""
    state, seats = game.state, range(len(game.names))
    options: list[Action] = [*game.moves, *map(Slap, seats)]
    if not game.over:
        options += [Play(s) for s in seats if state.holds_cards(s) and s != state.owed_to]
        options += [Leave(seat) for seat in seats if seat not in state.gone]
        options += host_actions(game)
    return st.sampled_from(options)


_ANY_RULES = st.deferred(rules)


def games(
    rules: Rules | st.SearchStrategy[Rules] = _ANY_RULES,
    *,
    max_players: int = 5,
    max_actions: int = 60,
) -> st.SearchStrategy[Game]:
    """Games after some random play, in which players also foul and leave. Some are over.

    Args:
        rules: The rules, or a strategy for them, such as `rules(allow_own_piles=True)`.
        max_players: The most players that are dealt in.
        max_actions: The most actions that have been played.
    """

    @st.composite
    def played(draw: st.DrawFn) -> Game:
        chosen = rules if isinstance(rules, Rules) else draw(rules)
        players = draw(st.integers(2, min(max_players, chosen.player_range[-1])))
        seed, first = draw(st.integers(0, 2**32)), draw(st.integers(0, players - 1))
        game = Game.deal(chosen, players, seed=seed, first=first, clockwise=draw(_FLAG))
        rng = Random(seed)
        for _ in range(draw(st.integers(0, max_actions))):
            if game.over:
                break
            game = game.apply(random_action(game, rng))
        return game

    return played()

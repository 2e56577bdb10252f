"""Hypothesis strategies."""

from random import Random

from hypothesis import strategies as st

from slapkit import challenges, presets
from slapkit import patterns as pattern_kinds
from slapkit import penalties as penalty_kinds
from slapkit.actions import Action, Leave, Play, Slap
from slapkit.card import Card, Cards, deck
from slapkit.challenges import ChallengePolicy
from slapkit.game import Game
from slapkit.patterns import Pattern
from slapkit.penalties import Penalty
from slapkit.rules import Goal, Lead, Rules
from slapkit.testing.random_play import random_action

_FEW = st.integers(1, 3)
_FLAG = st.booleans()


def cards(*, jokers: bool = True) -> st.SearchStrategy[Card]:
    """Any card."""
    return st.sampled_from(deck(jokers=int(jokers)))


def piles(
    *, min_size: int = 0, max_size: int = 10, jokers: bool = True
) -> st.SearchStrategy[Cards]:
    """Any cards in any order, repeats included."""
    return st.lists(cards(jokers=jokers), min_size=min_size, max_size=max_size).map(tuple)


def patterns() -> st.SearchStrategy[Pattern]:
    """The built-in patterns with any options, alone or combined."""
    shapes = st.lists(st.sampled_from(["*", "K", "J/Q/K", "QS", "JK"]), min_size=1, max_size=3)
    lone = st.one_of(
        st.builds(pattern_kinds.Doubles),
        st.builds(pattern_kinds.Sandwich, _FEW),
        st.builds(pattern_kinds.Marriage, _FLAG),
        st.builds(pattern_kinds.TopBottom),
        st.builds(pattern_kinds.SumToTen, st.integers(0, 2), _FLAG),
        st.builds(pattern_kinds.AddToTen, _FEW),
        st.builds(pattern_kinds.Run, st.integers(2, 4), _FLAG, _FLAG),
        st.builds(pattern_kinds.Joker),
        st.builds(pattern_kinds.Flush, st.integers(2, 3)),
        st.builds(pattern_kinds.OnTop, shapes.map(" ".join), _FLAG),
        st.builds(pattern_kinds.Never),
    )
    return st.recursive(
        lone,
        lambda inner: st.one_of(
            st.lists(inner, min_size=2, max_size=4).map(pattern_kinds.any_of),
            st.builds(Pattern.__and__, inner, inner),
            st.builds(Pattern.__invert__, inner),
            st.builds(Pattern.named, inner, st.sampled_from(["twins", "hot one"])),
        ),
        max_leaves=6,
    )


def penalties() -> st.SearchStrategy[Penalty]:
    """The built-in penalties with any options, alone or combined."""
    lone = st.one_of(
        st.builds(penalty_kinds.NoPenalty),
        st.builds(penalty_kinds.GiveCards, _FEW),
        st.builds(penalty_kinds.Discard, _FEW),
        st.builds(penalty_kinds.Burn, _FEW, _FLAG),
        st.builds(penalty_kinds.Lockout, st.none() | _FEW),
        st.builds(penalty_kinds.Eject),
    )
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


def rules() -> st.SearchStrategy[Rules]:
    """The presets, and anything else that built-in parts can make."""
    composed = st.builds(
        Rules,
        pattern=patterns(),
        challenge=challenge_policies(),
        wrong_slap=penalties(),
        out_of_turn=penalties(),
        missed_slap=penalties(),
        slap_in=_FLAG,
        lead=st.sampled_from(Lead),
        goal=st.sampled_from(Goal),
        decks=st.integers(1, 2),
        jokers=st.integers(0, 4),
        hand_size=st.integers(1, 6) | st.none(),
        reserve_size=st.integers(0, 3),
        hands_face_out=_FLAG,
    )
    return composed | st.sampled_from([preset() for preset in presets.ALL.values()])


def actions(game: Game) -> st.SearchStrategy[Action]:
    """Any action that a game takes without raising, fouls and leavings included."""
    state, seats = game.state, range(len(game.names))
    options: list[Action] = [*game.moves, *map(Slap, seats)]
    if not game.over:
        options += [Play(s) for s in seats if state.holds_cards(s) and s != state.owed_to]
        options += [Leave(seat) for seat in seats if seat not in state.gone]
    return st.sampled_from(options)


_ANY_RULES = st.deferred(rules)


def games(
    rules: Rules | st.SearchStrategy[Rules] = _ANY_RULES,
    *,
    max_players: int = 5,
    max_actions: int = 60,
) -> st.SearchStrategy[Game]:
    """Games after some random play with fouls and leavings. A short one may be over."""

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

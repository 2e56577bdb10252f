"""What must hold after any actions under any rules."""

from collections import Counter, defaultdict
from random import Random

import attrs
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from slapkit import Card, Game, Place, Source, dumps, loads, testing
from slapkit import events as ev
from tests.support.helpers import all_cards, of_kind, played_at_random, reachable

ANY_RULES = testing.rules() | testing.rules(allow_own_piles=True)


class AnyGame(RuleBasedStateMachine):
    @initialize(game=testing.games(ANY_RULES, max_actions=0))
    def deal(self, game):
        self.kept = [(game, repr(game.state), 0)]
        self.game, self.face_up_before = game, ()

    @rule(data=st.data())
    def anything(self, data):
        self.go_to(self.game.apply(data.draw(testing.actions(self.game))))

    @rule(seed=st.integers(0, 999))
    def mostly_sound_play(self, seed):
        for step in range(4):
            self.go_to(played_at_random(self.game, len(self.game.log) + 1, seed + step))

    def go_to(self, game):
        if game is not self.game:
            assert layout_after(self.game.state, game.events) == layout_after(game.state, ())
            assert piles_after(self.game.state, game.events) == piles_after(game.state, ())
            self.face_up_before = self.game.state.pile
        self.game = game
        self.kept.append((game, repr(game.state), len(game.log)))

    @invariant()
    def no_card_is_lost_or_doubled(self):
        assert all_cards(self.game.state) == all_cards(self.game.start)

    @invariant()
    def there_is_always_a_legal_move(self):
        game = self.game
        assert game.over == (game.winner is not None) == (game.turn is None) == (not game.moves)
        for move in game.moves:
            assert game.apply(move).state.tick > game.state.tick

    @invariant()
    def every_position_makes_sense_as_a_start(self):
        fresh, game = Game.from_state(self.game.rules, self.game.state.evolve()), self.game
        assert (fresh.state, fresh.matches, fresh.moves) == (game.state, game.matches, game.moves)
        assert fresh.slappers == game.slappers

    @invariant()
    def slappers_are_those_whose_slap_would_be_good(self):
        seats = range(len(self.game.names))
        bad = ev.Fouled, ev.Ignored
        good = [s for s in seats if not isinstance(self.game.slap(s).events[0], bad)]
        assert [view.seat for view in self.game.views() if view.good_slap] == good
        assert list(self.game.slappers) == good

    @invariant()
    def a_view_holds_only_cards_that_its_seat_can_see(self):
        game = self.game
        for seat, view in enumerate(game.views()):
            visible = set(game.state.pile)
            visible |= set(self.face_up_before)
            visible |= {card for e in game.events if type(e) is ev.PileWon for card in e.pile}
            assert view == game.view(seat)
            if game.rules.hands_face_out:
                visible |= {h[0] for s, h in enumerate(game.state.hands) if h and s != seat}
            held = {c for c in reachable(attrs.evolve(view, rules=None)) if type(c) is Card}
            visible |= {c for e in game.events if type(e) is ev.Played for c in [e.card]}
            assert held <= visible
            assert not game.state.secret or game.state.secret not in f"{view} {view.narrate()}"

    def teardown(self):
        for game, state, entries in getattr(self, "kept", []):
            assert (repr(game.state), len(game.log)) == (state, entries), "an earlier game changed"
        if hasattr(self, "game"):
            assert_unseen_cards_make_no_difference(self.game)
            assert loads(dumps(self.game)) == self.game


TestAnyGame = AnyGame.TestCase
TestAnyGame.settings = settings(max_examples=250, stateful_step_count=25)
pytest.mark.slow(TestAnyGame)


def layout_after(state, events):
    """Move cards as an animation would, from events alone."""
    sizes = Counter({Place.PILE: len(state.pile), Place.BURNED: len(state.burned)})
    sizes[Place.DISCARDS] = len(state.discards)
    for seat, (hand, reserve) in enumerate(zip(state.hands, state.reserves, strict=True)):
        sizes[seat, Source.HAND], sizes[seat, Source.RESERVE] = len(hand), len(reserve)
    turn, gone, locked = state.turn, set(state.gone), {lock.seat for lock in state.lockouts}
    clockwise = state.clockwise
    for event in events:
        match event:
            case ev.Played(seat=seat, source=source):
                sizes.update({(seat, source): -1, Place.PILE: 1})
            case ev.CardsMoved(seat=seat, source=source, to=to, cards=cards):
                sizes[seat, source] -= len(cards)
                sizes[to if isinstance(to, Place) else (to, Source.HAND)] += len(cards)
            case ev.PileWon(seat=seat, cards=cards, pile=pile, burned=burned):
                sizes[seat, Source.HAND] += len(cards)
                sizes.subtract({Place.PILE: len(pile), Place.BURNED: burned})
                sizes[Place.DISCARDS] -= len(cards) - len(pile) - burned
            case ev.Refilled(seat=seat, cards=cards):
                sizes.update({(seat, Source.HAND): len(cards), Place.PILE: -len(cards)})
            case ev.TurnPassed(seat=seat):
                turn = seat
            case ev.GameWon():
                turn = None
            case ev.LockedOut(seat=seat):
                locked.add(seat)
            case ev.LockoutLifted(seat=seat):
                locked.remove(seat)
            case ev.Joined(seat=seat):
                sizes.update({(seat, Source.HAND): 0, (seat, Source.RESERVE): 0})
            case ev.Reversed(clockwise=clockwise):
                pass
            case ev.Left(seat=seat) | ev.Ejected(seat=seat) | ev.Finished(seat=seat):
                gone.add(seat)
                locked.discard(seat)
    return dict(sizes), turn, gone, locked, clockwise


def piles_after(state, events):
    """Follow each seat's face-up pile, the pool and the scores, from events alone."""
    piles = defaultdict(tuple, [*enumerate(state.piles), (None, state.pool)])
    scores = Counter(dict(enumerate(state.scores)))
    for event in events:
        match event:
            case ev.Scored(seat=seat, points=points):
                scores[seat] += points
            case _ if state.owners is None:
                pass
            case ev.Played(seat=seat, card=card):
                piles[seat] += (card,)
            case ev.CardsMoved(to=Place.PILE, cards=cards):
                piles[None] = cards[::-1] + piles[None]
            case ev.Pooled(seat=seat, cards=cards) | ev.Refilled(seat=seat, cards=cards):
                assert piles.pop(seat) == cards
                piles[None] += cards if isinstance(event, ev.Pooled) else ()
            case ev.PileWon(piles_of=owners, pile=pile):
                assert Counter(card for each in owners for card in piles.pop(each)) == Counter(pile)
    return {owner: pile for owner, pile in piles.items() if pile}, scores


def assert_unseen_cards_make_no_difference(game):
    """Swap about the cards that seat 0 never saw, and play the same actions."""
    moments = list(game.replay())
    seen = {c for g in moments for c in (*g.state.pile, *g.view(0).fronts)}
    seen |= {card for event in of_kind(game.history(), ev.PileWon) for card in event.pile}
    unseen = sorted(set(all_cards(game.start)) - seen, key=str)
    swap = dict(zip(unseen, Random(0).sample(unseen, len(unseen)), strict=True))
    hands, reserves = (
        [[swap.get(card, card) for card in stack] for stack in stacks]
        for stacks in (game.start.hands, game.start.reserves)
    )
    other = Game.from_state(
        game.rules, game.start.evolve(hands=hands, reserves=reserves), names=moments[0].names
    )
    for entry, moment in zip(game.log, moments[1:], strict=True):
        other = other.apply(entry.action)
        assert (other.view(0), other.narrate()) == (moment.view(0), moment.narrate())
    assert other.history_for(0) == game.history_for(0)

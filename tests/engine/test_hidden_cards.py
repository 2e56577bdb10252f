"""Each kind of event says what a seat may see of it. One that does not is never shown."""

import attrs
import pytest

from slapkit import Card, Event, Place, Source, cards, events
from slapkit.events import CardsMoved, PileWon, Played, as_shown

A, B, C = cards("AS 2S 3S")
KINDS = [
    kind
    for name, kind in vars(events).items()
    if isinstance(kind, type) and issubclass(kind, Event) and kind is not Event and name[0] != "_"
]

# The whole table sees these fields, in whichever event they are. None of them holds a card.
OPEN_FIELDS = {
    *("seat", "chances", "by_challenge", "in_race", "foul", "against", "lasting", "reason"),
    *("matches", "clockwise", "count", "name", "rivals", "points", "total", "sat_out"),
}
# Any other event is listed here, with what a seat is shown of it.
SHOWN = [
    (Played(0, A, Source.RESERVE), {}),
    (events.LockedOut(0, cards=2), {}),
    *((kind(0, (A, B)), {}) for kind in (events.Pooled, events.Refilled)),
    (events.DuelWon(0, (), (A, B), (1,)), {}),
    (events.OpenMatchWon(0, (), (A, B)), {}),
    (PileWon(0, (A, B), (B,), 1, (), tops=(B, C), piles_of=(0,)), {"cards": (None, B)}),
    (PileWon(0, (A, B), (A, B), 0, ()), {}),
    (PileWon(0, (A, B, C), (B,), 1, ()), {"cards": (None, B, None)}),
    (CardsMoved(0, (A, B), Source.HAND, Place.PILE), {}),
    *(
        (CardsMoved(0, (A, B), Source.HAND, to), {"cards": (None, None)})
        for to in (0, 1, Place.BURNED, Place.DISCARDS)
    ),
]
LISTED_FIELDS = {
    Played: {"card", "source"},
    events.LockedOut: {"cards"},
    PileWon: {"cards", "pile", "burned", "how", "tops", "piles_of"},
    **{kind: {"cards"} for kind in (events.Pooled, events.Refilled)},
    **{kind: {"tops"} for kind in (events.DuelWon, events.OpenMatchWon)},
    CardsMoved: {"cards", "source", "to"},
}


@pytest.mark.parametrize(("event", "hidden"), SHOWN)
def test_a_seat_is_shown_only_the_cards_that_are_face_up(event, hidden):
    assert as_shown((event,)) == (attrs.evolve(event, **hidden),)


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_event_says_what_a_seat_may_see_of_it(kind):
    fields = attrs.fields_dict(kind)
    assert kind.__name__ in events.__all__
    assert fields.keys() - OPEN_FIELDS == LISTED_FIELDS.get(kind, set()), "decide who may see it"
    if kind not in LISTED_FIELDS:
        event = kind(**dict.fromkeys(fields, 1))
        assert as_shown((event,)) == (event,)


def test_a_new_kind_of_event_is_not_shown_until_it_says():
    @attrs.frozen
    class Peeked(Event):
        card: Card

    with pytest.raises(NotImplementedError, match="Peeked does not say what a seat may see"):
        as_shown((Peeked(0, A),))

"""Events as sentences."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, cast

import attrs

from slapkit import events as ev
from slapkit._support.checks import check, seat_among, shown
from slapkit.actions import Action
from slapkit.errors import InvalidType, InvalidValue
from slapkit.narration.names import Wording
from slapkit.narration.sentences import AimedAhead, StoodIn, gift_to_you, sentences_for
from slapkit.rules import Contest, Rules
from slapkit.state import Ending, Place

if TYPE_CHECKING:
    from gettext import NullTranslations


def narrate(
    events: Iterable[ev.Event],
    names: Sequence[str],
    *,
    rules: Rules | None = None,
    you: int | None = None,
    translations: "NullTranslations | None" = None,
    ending: Ending | None = None,
) -> tuple[str, ...]:
    """Return a sentence for each event, except a change of turn. None reveals a hidden card.

    Names are not escaped, so escape the sentences before you put them in a web page.

    >>> from slapkit import Game, presets
    >>> game = Game.from_hands(presets.ers(), ["QS 2C", "3H 4D"], names=["Ada", "Bo"]).play(0)
    >>> narrate(game.history(), game.names)
    ('Ada plays Q♠.', 'Ada challenges: 2 chances to answer.')
    >>> narrate(game.history(), game.names, you=0)
    ('You play Q♠.', 'You challenge: 2 chances to answer.')

    Args:
        events: The events to describe, such as `game.events` or `game.history()`.
        names: Each seat's name. You may leave out a player whose `Joined` is among `events`.
        rules: The game's rules. Their patterns, `card_names` and contest choose some of the words.
        you: The seat to address as "you".
        translations: A `gettext` translations object, for a language other than English.
        ending: The game's `ending`, so that the last sentence can say why it was won.
    """
    if translations is not None and not hasattr(translations, "ngettext"):
        raise InvalidType(
            f"translations must be what gettext.translation returns, not {shown(translations)}"
        )
    given = [check.instance(each, "an event", ev.Event) for each in check.ordered(events, "events")]
    events = list(_with_gifts_summed(given))
    names = [check.text(name, "a name") for name in check.ordered(names, "names")]
    joined = {event.seat: event.name for event in events if isinstance(event, ev.Joined)}
    while len(names) in joined:
        names.append(joined[len(names)])
    you = None if you is None else seat_among(you, len(names))
    wording = Wording(translations, rules)
    duels = rules is not None and rules.contest is Contest.DUEL
    labels = wording.seats(names)
    ending = None if ending is None else check.choice(ending, "ending", Ending)
    told = [(event, sentences_for(event, duels, ending)) for event in events]
    return tuple([_sentence(event, pair, labels, you, wording) for event, pair in told if pair])


def events_to_tell(
    action: Action, events: tuple[ev.Event, ...], tick: int, stand_in: bool
) -> tuple[ev.Event, ...]:
    """Return an action's events, with what only the log knows: a stand-in, or a future `seen`."""
    match events:
        case [ev.Ignored(seat=seat, reason=reason)] if (getattr(action, "seen", 0) or 0) > tick:
            events = (AimedAhead(seat, reason),)
    return (*events, StoodIn(action.seat)) if stand_in else events


def _sentence(
    event: ev.Event, sentences: tuple[str, str], names: list[str], you: int | None, wording: Wording
) -> str:
    sentence = sentences[event.seat == you]
    if isinstance(event, ev.CardsMoved) and event.to == you:
        sentence = gift_to_you(event)
    count, blanks = _details(event, names, wording)
    return wording.sentence(sentence, count, name=_name(event.seat, names), **blanks)


def _name(seat: int, names: Sequence[str]) -> str:
    if seat >= len(names):
        raise InvalidValue(f"seat {seat} has no name: pass every seat's, as in game.names")
    return names[seat]


def _details(event: ev.Event, names: Sequence[str], wording: Wording) -> tuple[int, dict[str, str]]:
    """Return the number that an event is about, and what fills its sentence's other blanks."""
    match event:
        case ev.Played(card=card):
            return 1, {"cards": wording.card(card)}
        case ev.PileWon(cards=cards, matches=matches, tops=tops):
            return len(cards), {"matches": wording.matches(matches, tops)} if matches else {}
        case ev.DuelWon() | ev.OpenMatchWon():
            return 1, {"matches": wording.matches(event.matches, event.tops)}
        case ev.Scored(points=points, total=total):
            return abs(points), {"total": str(total)}
        case ev.CardsMoved(cards=cards, to=int(other)):
            return len(cards), {"other": _name(other, names)}
        case ev.CardsMoved(cards=cards, to=Place.PILE):
            return len(cards), {"cards": wording.listed(wording.card(c) for c in cards if c)}
        case ev.CardsMoved() | ev.Pooled() | ev.Refilled():
            return len(event.cards), {}
        case ev.ChallengeStarted() | ev.ChanceSpent() | ev.ChallengePassed():
            return event.chances, {}
        case ev.Skipped() | ev.Shuffled():
            return event.count, {}
        case ev.LockedOut(cards=int(count)):
            return count, {}
    return 1, {}


def _with_gifts_summed(events: Iterable[ev.Event]) -> Iterator[ev.Event]:
    """Merge the events for cards that are shared out singly into one gift for each seat."""
    for are_gifts, run in groupby(events, _is_gift):
        if not are_gifts:
            yield from run
            continue
        gifts: dict[ev.CardsMoved, int] = {}
        for gift in cast("Iterator[ev.CardsMoved]", run):
            route = attrs.evolve(gift, cards=())
            gifts[route] = gifts.get(route, 0) + len(gift.cards)
        yield from (attrs.evolve(route, cards=(None,) * count) for route, count in gifts.items())


def _is_gift(event: ev.Event) -> bool:
    return isinstance(event, ev.CardsMoved) and isinstance(event.to, int)

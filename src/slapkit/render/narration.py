"""Events as sentences."""

from collections.abc import Iterable, Sequence

from slapkit import events as ev
from slapkit._support.words import counted, listed, spoken
from slapkit.actions import Source
from slapkit.errors import Reason
from slapkit.state import FoulKind, Place

_WHY_IGNORED = {
    Reason.LATE: "is too late: the pile has changed",
    Reason.GAME_OVER: "slaps, but the game is over",
    Reason.EMPTY_PILE: "slaps, but there is no pile",
    Reason.GONE: "slaps, but is out of the game",
    Reason.LOCKED_OUT: "slaps, but is locked out",
    Reason.NO_CARDS: "slaps, but has no cards and may not slap in",
}


def narrate(events: Iterable[ev.Event], names: Sequence[str]) -> tuple[str, ...]:
    """Tell events in sentences that give no hidden card away. A change of turn goes unsaid.

    Names are used as they are, so escape the sentences for wherever you show them.

    >>> from slapkit import Game, presets
    >>> game = Game.from_hands(presets.ers(), ["QS 2C", "3H 4D"], names=["Ada", "Bo"]).play(0)
    >>> narrate(game.history(), game.names)
    ('Ada plays Q♠.', 'Ada challenges: 2 chances to answer.')
    """
    told = ((event.seat, _deed(event, names)) for event in events)
    return tuple(f"{label(seat, names)} {deed}." for seat, deed in told if deed)


def label(seat: int, names: Sequence[str]) -> str:
    """Return a seat's name, with its number if another seat has the same one."""
    return names[seat] if names.count(names[seat]) == 1 else f"{names[seat]} (seat {seat})"


def _deed(event: ev.Event, names: Sequence[str]) -> str | None:
    match event:
        case ev.Played(card=card, source=source):
            return f"plays {card}{' from the reserve' if source is Source.RESERVE else ''}"
        case ev.ChallengeStarted(chances=chances):
            return f"challenges: {counted(chances, 'chance')} to answer"
        case ev.ChanceSpent(chances=chances):
            return f"has {counted(chances, 'chance') if chances else 'no chances'} left"
        case ev.ChallengePassed(chances=chances):
            return f"takes over the answer, with {counted(chances, 'chance')}"
        case ev.ChallengeEnded():
            return "is no longer challenging"
        case ev.PileOwed(by_challenge=True):
            return "wins the challenge and is owed the pile"
        case ev.PileOwed():
            return "is owed the pile, as nobody else can play"
        case ev.PileWon(cards=cards, matches=()):
            return f"collects {counted(len(cards), 'card')}"
        case ev.PileWon(cards=cards, matches=matches):
            why = listed(spoken(match.name) for match in matches)
            return f"slaps the {why} and takes {counted(len(cards), 'card')}"
        case ev.Fouled(foul=FoulKind.WRONG_SLAP):
            return "slaps, but nothing matches"
        case ev.Fouled(foul=FoulKind.OUT_OF_TURN):
            return "tries to play out of turn"
        case ev.Fouled(foul=FoulKind.MISSED_SLAP):
            return "covered a match, and so missed a slap"
        case ev.CardsMoved():
            return _payment(event, names)
        case ev.LockedOut(cards=cards):
            sooner = f"for {counted(cards, 'card')}, or " if cards else ""
            return f"may not slap {sooner}until a pile is won"
        case ev.LockoutLifted():
            return "is no longer locked out"
        case ev.Left():
            return "leaves the game"
        case ev.Ejected():
            return "is put out of the game"
        case ev.Ignored(reason=reason):
            return _WHY_IGNORED.get(reason, "is ignored")
        case ev.GameWon():
            return "wins the game"
    return None


def _payment(event: ev.CardsMoved, names: Sequence[str]) -> str:
    origin = " from the reserve" if event.source is Source.RESERVE else ""
    cards = counted(len(event.cards), "card") + origin
    match event.to:
        case Place.DISCARDS:
            return f"discards {cards}"
        case Place.BURNED:
            return f"burns {cards}"
        case Place.PILE:
            return f"burns {listed(map(str, event.cards))}{origin}, face up"
        case seat:
            return f"gives {cards} to {label(seat, names)}"

"""`Game`: a value that an action turns into the next game."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import SupportsIndex, final

from slapkit import _trail, engine
from slapkit._checks import check, seat_among
from slapkit._words import counted
from slapkit.actions import Action, Collect, Leave, Play, Slap, Source
from slapkit.card import CardsLike
from slapkit.errors import IllegalAction, InvalidValue
from slapkit.events import Event, Fouled, Ignored
from slapkit.log import Log
from slapkit.match import Match
from slapkit.render.narration import narrate
from slapkit.rules import Rules
from slapkit.state import State
from slapkit.view import View, public, views_for


@final
class Game:
    """A game at one moment, with its history. It never changes: actions return a new game.

    Start one with `deal`, `from_hands` or `from_state`. Games are equal when their rules, names,
    start and actions are. A game holds every hidden card, so send players their `view` instead.

    >>> from slapkit import presets
    >>> game = Game.from_hands(presets.ers(), ["7H 2C", "7S 9D"], names=["Ada", "Bo"])
    >>> game = game.play(0).play(1).slap(0)
    >>> game.narrate()
    ('Ada slaps the doubles and top bottom and takes 2 cards.',)
    """

    __slots__ = ("_events", "_matches", "_names", "_rules", "_start", "_state", "_steps")

    def __init__(self, rules: Rules, state: State, *, names: Iterable[str] | None = None) -> None:
        self._rules = _as_rules(rules)
        self._start = self._state = check.instance(state, "the state", State)
        self._matches = engine.matches_on(rules, state.pile)
        engine.check_sense(rules, state, bool(self._matches))
        self._names = _seat_names(names, len(state.hands))
        self._events: tuple[Event, ...] = ()
        self._steps = _trail.EMPTY

    @classmethod
    def deal(
        cls,
        rules: Rules,
        players: int | Iterable[str],
        *,
        seed: int | str | None = None,
        dealer: int | None = None,
        first: int | None = None,
        clockwise: bool = True,
    ) -> "Game":
        """Shuffle and deal.

        >>> from slapkit import presets
        >>> Game.deal(presets.ers(), 3, seed=7, dealer=0).view(None).hand_sizes
        (17, 18, 17)

        Args:
            rules: The game to play.
            players: How many, or their names. Names are labels only, and may repeat.
            seed: Gives the same deal in every release. With none, the system's randomness is used.
            dealer: The seat before the one that plays first.
            first: The seat that plays first, instead of naming a dealer. The default is seat 0.
            clockwise: Whether play goes up the seat numbers.
        """
        if isinstance(players, SupportsIndex) and not isinstance(players, bool | Iterable):
            names, seats = None, players.__index__()
        else:
            names = check.ordered(players, "players, if not a number,")
            seats = len(names)
        state = engine.deal(_as_rules(rules), seats, seed, dealer, first, clockwise)
        return cls(rules, state, names=names)

    @classmethod
    def from_hands(
        cls,
        rules: Rules,
        hands: Iterable[CardsLike],
        *,
        reserves: Iterable[CardsLike] | None = None,
        names: Iterable[str] | None = None,
        first: int = 0,
        clockwise: bool = True,
    ) -> "Game":
        """Start from a chosen deal, for a test or a puzzle. Hands are written next card first.

        Any cards will do, repeats included, and seats may be empty. Two seats, `first` among
        them, must hold cards.

        >>> from slapkit import presets
        >>> Game.from_hands(presets.ers(), ["2C", "", "9D 9D"]).play(0).turn
        2
        """
        return cls(rules, engine.lay_out(hands, reserves, first, clockwise), names=names)

    @classmethod
    def from_state(
        cls, rules: Rules, state: State, *, names: Iterable[str] | None = None
    ) -> "Game":
        """Start from any position that makes sense, with an empty log.

        >>> from slapkit import presets
        >>> game = Game.deal(presets.ers(), 2)
        >>> guess = Game.from_state(game.rules, game.state.evolve(hands=["JS 2C", "4D"]))
        >>> guess.play(0).state.challenge
        Challenge(owner=0, chances=1)
        """
        return cls(rules, state, names=names)

    def apply(self, action: Action) -> "Game":
        """Return the game after an action. A foul or an ignored action is an event in it.

        Raises:
            IllegalAction: If the action could not happen at a table.
        """
        after = object.__new__(Game)
        after._rules = rules = self._rules
        after._names = self._names
        after._start = self._start
        after._state, after._matches, events = engine.step(
            rules, self._state, self._matches, action
        )
        after._events = events
        after._steps = _trail.extended(self._steps, (action, events))
        return after

    def play(self, seat: int, source: Source | None = None, *, seen: int | None = None) -> "Game":
        """Apply `Play(seat, source, seen=seen)`."""
        return self.apply(Play(seat, source, seen=seen))

    def slap(self, seat: int, *, seen: int | None = None) -> "Game":
        """Apply `Slap(seat, seen=seen)`."""
        return self.apply(Slap(seat, seen=seen))

    def collect(self, seat: int, *, seen: int | None = None) -> "Game":
        """Apply `Collect(seat, seen=seen)`."""
        return self.apply(Collect(seat, seen=seen))

    def leave(self, seat: int) -> "Game":
        """Apply `Leave(seat)`."""
        return self.apply(Leave(seat))

    @property
    def rules(self) -> Rules:
        """The rules being played."""
        return self._rules

    @property
    def names(self) -> tuple[str, ...]:
        """Each seat's name."""
        return self._names

    @property
    def start(self) -> State:
        """The position before the first action."""
        return self._start

    @property
    def state(self) -> State:
        """The position now."""
        return self._state

    @property
    def turn(self) -> int | None:
        """The seat that must play or collect, or `None` once the game is over."""
        return self._state.turn

    @property
    def winner(self) -> int | None:
        """The seat that won, or `None` while play goes on."""
        return self._state.winner

    @property
    def over(self) -> bool:
        """Whether the game has a winner."""
        return self._state.winner is not None

    @property
    def moves(self) -> tuple[Action, ...]:
        """The legal actions of the seat that has the turn, slaps aside. Empty once over."""
        return engine.legal_moves(self._state)

    def allows(self, action: Action) -> bool:
        """Whether an action would go through with no foul, error or ignoring.

        Covering a match is legal, so it is among the `moves`, but it is a foul and not allowed.
        """
        try:
            events = self.apply(action).events
        except IllegalAction:
            return False
        return not any(isinstance(event, Fouled | Ignored) for event in events)

    @property
    def matches(self) -> tuple[Match, ...]:
        """Every match on the pile. An empty pile has none."""
        return self._matches

    @property
    def slappable(self) -> bool:
        """Whether the pile matches."""
        return bool(self._matches)

    def may_slap(self, seat: int) -> bool:
        """Whether the seat is entitled to slap, match or no match."""
        return engine.may_slap(self._rules, self._state, seat_among(seat, len(self._names)))

    @property
    def slappers(self) -> tuple[int, ...]:
        """The seats whose slap would win the pile now."""
        if not self._matches or self._state.winner is not None:
            return ()
        return engine.entitled_to_slap(self._rules, self._state)

    @property
    def events(self) -> tuple[Event, ...]:
        """What the last action caused, hidden cards included."""
        return self._events

    def narrate(self) -> tuple[str, ...]:
        """Tell the last action in sentences that give no hidden card away."""
        return narrate(self._events, self._names)

    @property
    def log(self) -> Log:
        """Every action so far with its events, ignored actions included."""
        return Log(self._steps)

    def history(self, since: int = 0) -> tuple[Event, ...]:
        """Return the events from log entry `since` on, hidden cards included."""
        steps = _trail.items_from(self._steps, check.whole(since, "since"))
        return tuple([event for _, events in steps for event in events])

    def history_for(self, seat: int | None, since: int = 0) -> tuple[Event, ...]:
        """Return the events from log entry `since` on, with the seat's hidden cards left out.

        Keep `len(game.log)` as the next `since`, and you get every event once.
        """
        if seat is not None:
            seat_among(seat, len(self._names))
        return public(self.history(since))

    def view(self, seat: int | None) -> View:
        """Return what a seat may know. `None` is a spectator, who sees no hand."""
        seats = [None if seat is None else seat_among(seat, len(self._names))]
        return views_for(seats, self._rules, self._names, self._state, self._matches, self._events)[
            0
        ]

    def views(self) -> tuple[View, ...]:
        """Return every seat's view, more quickly than asking for each."""
        seats = range(len(self._names))
        return views_for(seats, self._rules, self._names, self._state, self._matches, self._events)

    def replay(self) -> Iterator["Game"]:
        """Yield every game from the start to this one."""
        game = Game(self._rules, self._start, names=self._names)
        yield game
        for action, _ in _trail.items_from(self._steps, 0):
            game = game.apply(action)
            yield game

    def rewind(self, n: int = 1) -> "Game":
        """Return the game `n` actions ago, by replaying. To undo for free, keep the old game."""
        played = _trail.size(self._steps)
        if check.whole(n, "the number of actions to rewind") > played:
            raise InvalidValue(
                f"cannot rewind past the start: the game has {counted(played, 'action')}, "
                f"so rewind at most {played:,}"
            )
        return deque(islice(self.replay(), played - n + 1), maxlen=1)[0] if n else self

    def continues(self, earlier: "Game") -> bool:
        """Whether this game is `earlier`, or a later moment of it."""
        return self._setup == earlier._setup and _trail.starts_with(self._steps, earlier._steps)

    @property
    def _setup(self) -> tuple[Rules, tuple[str, ...], State]:
        return self._rules, self._names, self._start

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        return self._setup == other._setup and self._steps == other._steps

    def __hash__(self) -> int:
        return hash((self._setup, self._state, _trail.size(self._steps)))

    def __repr__(self) -> str:
        status = f"won by seat {self.winner}" if self.over else f"seat {self.turn} to move"
        size = f"{len(self._names):,} seats, {counted(_trail.size(self._steps), 'action')}"
        return f"<Game {self._rules.name!r}: {size}, {status}>"

    def _repr_svg_(self) -> str:
        return self.view(None)._repr_svg_()


def _as_rules(rules: Rules) -> Rules:
    return check.instance(rules, "the rules", Rules, "call a preset, as in presets.ers()")


def _seat_names(names: Iterable[str] | None, seats: int) -> tuple[str, ...]:
    if names is None:
        return tuple([f"Seat {seat}" for seat in range(seats)])
    given = tuple([check.text(name, "a name") for name in check.ordered(names, "names")])
    if len(given) != seats:
        raise InvalidValue(f"there are {seats} seats but {counted(len(given), 'name')}: name each")
    return given

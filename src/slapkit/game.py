"""`Game`: a value that an action turns into the next game."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from operator import itemgetter
from typing import TYPE_CHECKING, Any, NamedTuple, Never, final

import attrs

from slapkit import engine
from slapkit._support import history
from slapkit._support.checks import as_int, check, seat_among
from slapkit._support.english import counted
from slapkit._support.frozen import Immutable, call_repr, quick_builder, quick_copier
from slapkit._support.history import History, extended
from slapkit.actions import Action, Blunder, CallTime, Collect, Join, Leave, Play, Slap, Source
from slapkit.card import Cards, CardsLike, Match
from slapkit.engine import step
from slapkit.engine.ending import beat_a_cooldown
from slapkit.errors import IllegalAction, InvalidType, InvalidValue
from slapkit.events import Event, Fouled, GameWon, Ignored, PileWon, TurnPassed, as_shown
from slapkit.log import Entry, Log
from slapkit.narration import events_to_tell, narrate
from slapkit.rules import Rules
from slapkit.state import Ending, State
from slapkit.view import View, views_for

if TYPE_CHECKING:
    from gettext import NullTranslations


class Record(NamedTuple):
    """What kind of log a game keeps: whether it has times, and whether its beginning was lost."""

    timed: bool = False
    lacks_start: bool = False


_PLAIN = Record()


@final
@attrs.frozen(init=False, eq=False, repr=False)
class Game(Immutable):
    """A game at one moment, with its history. It never changes: actions return a new game.

    Start one with `deal`, `from_hands` or `from_state`. Games are equal when their rules, names,
    start and logs are. A game holds every hidden card, so send players their `view` instead.

    >>> from slapkit import presets
    >>> game = Game.from_hands(presets.ers(), ["7H 2C", "7S 9D"], names=["Ada", "Bo"])
    >>> game = game.play(0).play(1).slap(0)
    >>> game.narrate()
    ('Ada slaps the doubles and top bottom and takes 2 cards.',)

    Attributes:
        rules: The rules being played.
        names: Each seat's name, newcomers included.
        start: The position before the first action.
        state: The position now.
        over: Whether the game has a winner.
        moves: The plays, or the collect, that the seat with the turn can make. Slaps are not
            listed. Empty once the game is over.
        matches: Every match on the pile. An empty pile has none.
        slappers: The seats whose slap would be good now.
        events: What the last action caused, hidden cards included.
    """

    rules: Rules
    names: tuple[str, ...]
    start: State
    state: State
    over: bool
    moves: tuple[Action, ...]
    matches: tuple[Match, ...]
    slappers: tuple[int, ...]
    events: tuple[Event, ...]
    _record: Record
    _steps: History

    def __init__(self, *_: Never, **__: Never) -> None:
        raise InvalidType("start a game with Game.deal, Game.from_hands or Game.from_state")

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
        names = None
        if (seats := as_int(players)) is None:
            names = check.ordered(players, "players, if not a number,")
            seats = len(names)
        state = engine.deal(_as_rules(rules), seats, seed, dealer, first, clockwise)
        return cls.from_state(rules, state, names=names)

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

        You may use any cards, and the same card twice. At least two seats must hold cards, and
        `first` must be one of them. Other seats may be empty, unless that would win the game.

        >>> from slapkit import presets
        >>> Game.from_hands(presets.ers(), ["2C", "", "9D 9D"]).play(0).turn
        2
        """
        return cls.from_state(rules, engine.lay_out(hands, reserves, first, clockwise), names=names)

    @classmethod
    def from_state(
        cls, rules: Rules, state: State, *, names: Iterable[str] | None = None
    ) -> "Game":
        """Start from a position in the middle of a game, with an empty log.

        >>> from slapkit import presets
        >>> game = Game.deal(presets.ers(), 2)
        >>> guess = Game.from_state(game.rules, game.state.evolve(hands=["JS 2C", "4D"]))
        >>> guess.play(0).state.challenge
        Challenge(owner=0, chances=1)
        """
        state = engine.ready_to_start(_as_rules(rules), check.instance(state, "the state", State))
        return resumed(rules, state, names)

    def apply(self, action: Action) -> "Game":
        """Return the game after an action. This game stays as it is.

        A mistake at the table, such as a wrong slap, is an event in the new game.

        Raises:
            IllegalAction: If the action is impossible, such as playing with no cards.
        """
        rules = self.rules
        state, matches, moves, events = step(rules, self.state, self.matches, self.moves, action)
        slappers = engine.slappers(rules, state, matches) if matches else ()
        steps = extended(self._steps, (action, events))
        names = (*self.names, action.name) if type(action) is Join else self.names
        start, record = self.start, self._record
        return _game(
            rules, names, start, state, not moves, moves, matches, slappers, events, record, steps
        )

    def play(self, seat: int, source: Source | None = None, *, seen: int | None = None) -> "Game":
        """Return the game after a seat puts its next card on the pile.

        If it is not that seat's turn, this is a foul, and no card is played.

        Args:
            seat: Who plays.
            source: Which stack the card comes from. The default is the hand, or the reserve if the
                hand is empty.
            seen: The `tick` of the view that the player was looking at. If the pile has changed
                since, the action is ignored.

        Raises:
            IllegalAction: If the seat has no such card or must collect first, or the game is over.
        """
        return self.apply(Play(seat, source, seen=seen))

    def slap(self, seat: int, *, seen: int | None = None) -> "Game":
        """Return the game after a seat slaps the pile.

        If there is a match, the slap is good, and under most rules it wins the pile. Otherwise it
        is a foul. A slap at an empty pile, or by a seat that may not slap, is ignored.

        Args:
            seat: Who slaps.
            seen: The `tick` of the view that the player was looking at. If the pile has changed
                since, the slap is ignored, so a late player is not punished.
        """
        return self.apply(Slap(seat, seen=seen))

    def collect(self, seat: int, *, seen: int | None = None) -> "Game":
        """Return the game after a seat picks up a pile that it is owed. `seen` is as for `play`.

        Raises:
            IllegalAction: If the pile is not owed to this seat.
        """
        return self.apply(Collect(seat, seen=seen))

    def leave(self, seat: int) -> "Game":
        """Return the game after a seat leaves for good. Its cards are burned, or shared out."""
        return self.apply(Leave(seat))

    def join(self, name: str) -> "Game":
        """Return the game with a new last seat, which has no cards. The rules need `joining`."""
        return self.apply(Join(len(self.names), name))

    def call_time(self, *, final: bool = False) -> "Game":
        """Say that time is up, so that the game ends when the current pile is won.

        The rules need a `time_limit`. A game has no clock, so your program decides when.

        Args:
            final: End the game at once, for the seat that is ahead.
        """
        return self.apply(CallTime(self.turn or 0, final=final))

    def blunder(self, seat: int, *, seen: int | None = None) -> "Game":
        """Punish a seat for a foul that slapkit cannot see, such as saying the wrong word.

        The rules need a `blunder` penalty. `seen` is as for `play`.
        """
        return self.apply(Blunder(seat, seen=seen))

    @property
    def turn(self) -> int | None:
        """The seat that must play or collect, or `None` once the game is over."""
        return self.state.turn

    @property
    def winner(self) -> int | None:
        """The seat that won, or `None` while play goes on."""
        return self.state.winner

    @property
    def ending(self) -> Ending | None:
        """Why the game ended, or `None` while play goes on."""
        return self.state.ending

    @property
    def tops(self) -> Cards:
        """The cards that patterns read. A match's positions are indexes into these.

        With one pile, they are that pile. With `own_piles`, they are the top card of the pool, and
        then that of each seat's pile, oldest first. Under `Contest.DUEL` the pool is left out.
        """
        return engine.tops(self.rules, self.state)

    def allows(self, action: Action) -> bool:
        """Whether an action would be carried out, and would not be a foul.

        Playing a card on top of a match is a foul. So this is false for such a play, although the
        play is possible and is listed in `moves`.
        """
        try:
            events = self.apply(action).events
        except IllegalAction:
            return False
        return not any(isinstance(event, Fouled | Ignored) for event in events)

    @property
    def slappable(self) -> bool:
        """Whether the pile matches."""
        return bool(self.matches)

    def may_slap(self, seat: int) -> bool:
        """Whether the seat is allowed to slap. It does not say whether the slap would be good."""
        return engine.may_slap(self.rules, self.state, seat_among(seat, len(self.names)))

    def narrate(
        self, *, you: int | None = None, translations: "NullTranslations | None" = None
    ) -> tuple[str, ...]:
        """Tell the last action in sentences. The arguments are those of `slapkit.narrate`."""
        events = self.events
        if log := self.log:
            events = events_to_tell(log[-1].action, events, self.state.tick, log[-1].stand_in)
        return narrate(
            events,
            self.names,
            you=you,
            translations=translations,
            rules=self.rules,
            ending=self.ending,
        )

    @property
    def log(self) -> Log:
        """Every action so far with its events, ignored actions included."""
        return Log(self._steps)

    def history(self, since: int = 0) -> tuple[Event, ...]:
        """Return the events from log entry `since` on, hidden cards included."""
        steps = history.steps_from(self._steps, check.whole(since, "since", most=None))
        return tuple(chain.from_iterable(map(itemgetter(1), steps)))

    def history_for(self, seat: int | None, since: int = 0) -> tuple[Event, ...]:
        """Return the events from log entry `since` on, with the seat's hidden cards left out.

        To get each event once, pass the earlier game's `len(game.log)` as `since`.
        """
        if seat is not None:
            seat_among(seat, len(self.names))
        return as_shown(self.history(since))

    def view(self, seat: int | None) -> View:
        """Return what a seat may know. `None` is a spectator, who sees no hand."""
        return self._views([None if seat is None else seat_among(seat, len(self.names))])[0]

    def views(self) -> tuple[View, ...]:
        """Return every seat's view, in seat order. This is quicker than asking for each."""
        return tuple(self._views(range(len(self.names))))

    def _views(self, seats: Iterable[int | None]) -> list[View]:
        return views_for(
            seats, self.rules, self.names, self.state, self.matches, self.moves, self.events
        )

    def replay(self) -> Iterator["Game"]:
        """Yield every game from the start to this one."""
        game = resumed(self.rules, self.start, self._first_names)
        game = _with_log(game, (), self._record, history.EMPTY)
        yield game
        for entry in self.log:
            game = with_times(game, replayed(game, entry), entry)
            yield game

    def rewind(self, n: int = 1) -> "Game":
        """Return the game as it was `n` actions ago.

        This replays the game from its start. For a quick undo, keep the earlier `Game` instead.
        """
        n, played = check.whole(n, "the number of actions to rewind"), history.length(self._steps)
        if n > played:
            raise InvalidValue(
                f"cannot rewind past the start: the game has {counted(played, 'action')}, "
                f"so rewind at most {played:,}"
            )
        return deque(islice(self.replay(), played - n + 1), maxlen=1)[0] if n else self

    def continues(self, earlier: "Game") -> bool:
        """Whether this game is `earlier`, or a later moment of it."""
        check.instance(earlier, "the earlier game", Game)
        return self._setup == earlier._setup and history.starts_with(self._steps, earlier._steps)

    @property
    def _timed(self) -> bool:
        return self._record.timed

    @property
    def _first_names(self) -> tuple[str, ...]:
        return self.names[: len(self.start.hands)]

    @property
    def _setup(self) -> tuple[Rules, tuple[str, ...], State]:
        return self.rules, self._first_names, self.start

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Game):
            return NotImplemented
        return self._setup == other._setup and self._steps == other._steps

    def __hash__(self) -> int:
        return hash((self._setup, self.state, history.length(self._steps)))

    def __repr__(self) -> str:
        status = f"won by seat {self.winner}" if self.over else f"seat {self.turn} to move"
        size = f"{len(self.names):,} seats, {counted(history.length(self._steps), 'action')}"
        return f"<Game {self.rules.name!r}: {size}, {status}>"

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        # Hypothesis gets code that replays the game. A notebook must not show the hidden cards.
        if not type(printer).__module__.startswith("hypothesis"):
            return super()._repr_pretty_(printer, cycle)
        printer.text(f"Game.from_state({self.rules!r}, {call_repr(self.start)}")
        printer.text(f", names={self._first_names!r})")
        for entry in self.log:
            printer.text(f".apply({call_repr(entry.action)})")

    def _repr_svg_(self) -> str:
        return self.view(None)._repr_svg_()


_game: Callable[..., Game] = quick_builder(Game)

_with_log = quick_copier(Game, Game, but=("events", "_record", "_steps"))


def resumed(rules: Rules, state: State, names: Iterable[str] | None) -> Game:
    """Return a game from a position that was already in play, with an empty log."""
    state = engine.fitted_to(rules, state)
    matches = engine.matches_in(rules, state)
    engine.check_position(rules, state, matches)
    names = _seat_names(names, len(state.hands))
    over, moves = state.winner is not None, engine.legal_moves(state)
    position = over, moves, matches, engine.slappers(rules, state, matches)
    return _game(rules, names, state, state, *position, (), _PLAIN, history.EMPTY)


def marked(game: Game, events: tuple[Event, ...] | None = None, **record: bool) -> Game:
    """Return the same game with another kind of `Record`. `events` replace its latest ones."""
    events = game.events if events is None else events
    return _with_log(game, events, game._record._replace(**record), game._steps)


def replayed(game: Game, entry: Entry) -> Game:
    """Apply an entry's action. If an earlier ruling ended the game there, it still ends there."""
    after = game.apply(entry.action)
    if not after.state.cooling or after.over or GameWon not in map(type, entry.events):
        return after
    if not beat_a_cooldown(
        after.rules, after.state, after.matches, winner := entry.events[-1].seat
    ):
        return after
    state = after.state.evolve(
        winner=winner, ending=Ending.CARDS, turn=None, challenge=None, owed_to=None
    )
    events = (*[each for each in after.events if type(each) is not TurnPassed], GameWon(winner))
    steps = extended(game._steps, (entry.action, events))
    ended = True, (), after.matches, (), events, after._record, steps
    return _game(after.rules, after.names, after.start, state, *ended)


def with_times(before: Game, after: Game, entry: Entry) -> Game:
    """Return `after`, the game one action on from `before`, with that action's times in its log."""
    if entry.at is None:
        return after
    if entry.events != after.events:
        entry = attrs.evolve(entry, events=after.events)
    record = after._record if after._timed else after._record._replace(timed=True)
    return _with_log(after, entry.events, record, extended(before._steps, (entry, entry.events)))


def _as_rules(rules: Rules) -> Rules:
    return check.instance(rules, "the rules", Rules, "call a preset, as in presets.ers()")


def _seat_names(names: Iterable[str] | None, seats: int) -> tuple[str, ...]:
    if names is None:
        return tuple([f"Seat {seat}" for seat in range(seats)])
    given = tuple([check.text(name, "a name") for name in check.ordered(names, "names")])
    if len(given) != seats:
        raise InvalidValue(f"there are {seats} seats but {counted(len(given), 'name')}: name each")
    return given


def still_racing(slappers: Iterable[int], after: Game) -> set[int]:
    """Of the seats whose slap was good before an action, return those whose slap still counts.

    A race goes on for as long as there is such a seat, even when a card lands.
    """
    if not after.slappers or any(type(event) is PileWon for event in after.events):
        return set()
    return set(slappers).intersection(after.slappers)

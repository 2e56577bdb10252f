"""Everything that slapkit raises. Each message says what was wrong and what would be right."""

from enum import StrEnum, auto
from typing import TypeVar


class Reason(StrEnum):
    """Why an action was ignored, or was illegal.

    Attributes:
        NO_SUCH_SEAT: The table has no such seat.
        LATE: The pile has changed since the player saw it: `seen` is not the current tick.
        GAME_OVER: The game already has a winner.
        GONE: The seat has left or been ejected.
        EMPTY_PILE: There is nothing to slap.
        LOCKED_OUT: A penalty or a cooldown stops the seat from slapping.
        NO_CARDS: The seat holds no cards.
        EMPTY_SOURCE: The chosen hand or reserve is empty.
        MUST_COLLECT: The pile is owed to the seat, which must take it before it plays.
        NOT_OWED: The pile is not owed to the seat.
        ALREADY_SLAPPED: The seat has already slapped this match.
        PILE_OWED: The pile is owed, and under these rules cannot be slapped.
        NOT_IN_RULES: These rules do not allow this `Join`, `CallTime` or `Blunder`.
        TIME_CALLED: Time has already been called.
        PAUSED: The referee has paused the game.
        NO_NEW_CARD: With `own_piles`, no card has been played since cards were last taken.
    """

    NO_SUCH_SEAT = auto()
    LATE = auto()
    GAME_OVER = auto()
    GONE = auto()
    EMPTY_PILE = auto()
    LOCKED_OUT = auto()
    NO_CARDS = auto()
    EMPTY_SOURCE = auto()
    MUST_COLLECT = auto()
    NOT_OWED = auto()
    ALREADY_SLAPPED = auto()
    PILE_OWED = auto()
    NOT_IN_RULES = auto()
    TIME_CALLED = auto()
    PAUSED = auto()
    NO_NEW_CARD = auto()

    def __repr__(self) -> str:
        return f"Reason.{self.name}"


class SlapkitError(Exception):
    """The base of every error that slapkit raises."""


class InvalidValue(SlapkitError, ValueError):
    """An argument makes no sense: an unknown card, say, or an impossible position.

    A program that shows errors in its own way can use these attributes in place of the message.

    Attributes:
        problem: What is wrong.
        where: The place that the message names before the problem, such as a file. It may be empty.
        path: The keys and indexes that lead to the mistake in a rules file or in plain data, such
            as `("pattern", 1, "gap")`. Empty if no single key is at fault.
        line: The line of a log that is wrong, or of a rules file that is not valid TOML or JSON.
            Lines are counted from 1. For any other mistake it is `None`.
        missing_plugins: The kinds of part that are not built in, and were not given as plug-ins.
    """

    def __init__(
        self,
        problem: object = "",
        *,
        where: str = "",
        path: tuple[str | int, ...] = (),
        line: int | None = None,
        missing_plugins: tuple[str, ...] = (),
    ) -> None:
        super().__init__(problem)
        self.problem, self.where, self.path = str(problem), where, path
        self.line, self.missing_plugins = line, missing_plugins

    def __str__(self) -> str:
        advice = ". To use parts of your own, pass them in plugins=" * bool(self.missing_plugins)
        return ": ".join(filter(None, (self.where, self.problem))) + advice


E = TypeVar("E", bound=InvalidValue)


def restated(error: InvalidValue, kind: type[E], where: str = "", line: int | None = None) -> E:
    """Return an error's facts as another kind of error, inside a wider place such as a file."""
    return kind(
        error.problem,
        where=": ".join(filter(None, (where, error.where))),
        path=error.path,
        line=line or error.line,
        missing_plugins=error.missing_plugins,
    )


class InvalidType(InvalidValue, TypeError):
    """An argument has the wrong type."""


class RulesError(InvalidValue):
    """Rules, one of their parts or a rules file is wrong."""


class RulesTypeError(RulesError, InvalidType):
    """Something of the wrong type was given to the rules or to one of their parts."""


class LogError(InvalidValue):
    """A log cannot be written or read, or does not replay."""


class IllegalAction(InvalidValue):
    """An impossible action, such as playing with no cards. The game is not changed.

    A mistake that a player can really make, such as a wrong slap, is an event and not an error.

    Attributes:
        reason: Why the action is impossible.
    """

    def __init__(self, reason: Reason, message: str) -> None:
        super().__init__(message)
        self.args, self.reason = (reason, message), reason


class SeatTypeError(IllegalAction, InvalidType):
    """A seat was given as something other than a whole number."""


class TooFewRaces(InvalidValue):
    """`suggest_handicaps` cannot tell yet how quick a player is.

    Attributes:
        needed: How many more races it needs, at the least.
    """

    def __init__(self, message: str, needed: int) -> None:
        super().__init__(message)
        self.args, self.needed = (message, needed), needed


class SimulationError(SlapkitError):
    """A simulated game raised an exception. That exception is in `__cause__`.

    Attributes:
        number: The game's number in the simulation.
    """

    def __init__(self, number: int, message: str) -> None:
        super().__init__(number, message)
        self.number = number

    def __str__(self) -> str:
        return f"game {self.number} failed: {self.args[1]}"


class LogWarning(UserWarning):
    """A log's last line was cut short, and the game was recovered without it."""

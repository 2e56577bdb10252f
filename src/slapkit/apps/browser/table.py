"""One table: a `Host`, who sits at it, and the message that `page/table.js` draws."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from slapkit import Game, Host, IllegalAction, InvalidValue, Reason, to_data
from slapkit.apps.browser.commentary import commentary
from slapkit.bots import Bot, HumanLike

_BOT = HumanLike(reaction=0.9, spread=0.225, pace=1.2)
_STAND_IN = HumanLike(miss=1.0, wrong=0.0, pace=2.5)

# slapkit's errors speak to a programmer, of seat numbers.
_REFUSALS = {
    Reason.GAME_OVER: "the game is over",
    Reason.PAUSED: "the game is paused",
    Reason.GONE: "you are out of the game",
    Reason.NO_CARDS: "you have no cards to play",
    Reason.EMPTY_SOURCE: "you have no cards left there: play from your other stack",
    Reason.MUST_COLLECT: "the pile is yours: collect it first",
    Reason.NOT_OWED: "the pile is not yours to collect",
}


class Table:
    """Joins a `Host` to the page that `table.js` draws. It has no socket, file or clock.

    >>> from slapkit import Game, presets
    >>> game = Game.from_hands(presets.ers(), ["2C 5D", "9D 4C"], names=["Ada", "Bo"])
    >>> table = Table(game, {0: 0.02}, now=0.0)
    >>> table.act(0, {"action": {"kind": "play", "seen": 0}}, 1.0)
    >>> table.message_for(0, 1.0)["lines"]
    ['You play 2♣.']

    Args:
        game: The game to run.
        people: Each person's latest round trip in seconds, by seat, or `None` while they are away.
        now: The time in seconds, on any clock.
        bots: The bots for the other seats. Seat `n` gets `bots[n % len(bots)]`.
        stand_in: Plays for a person who is away. By default, it takes their turns and never slaps.
        options: Passed on to the `Host`, such as `seed`. Here `play_after` is 10 by default.

    Attributes:
        host: The host. Use it for `deadline`, `advance`, `pause`, `resume` and `rematch`.
        MAX_PLAYERS: How many seats the page has room for.
    """

    MAX_PLAYERS: ClassVar[int] = 9

    def __init__(
        self,
        game: Game,
        people: Mapping[int, float | None],
        *,
        now: float,
        bots: Sequence[Bot] = (_BOT,),
        stand_in: Bot = _STAND_IN,
        **options: Any,
    ) -> None:
        self._stand_in = stand_in
        self._people: Mapping[int, float | None] = dict.fromkeys(people, 0.0)
        others = {s: bots[s % len(bots)] for s in range(len(game.names)) if s not in people}
        options = {"play_after": 10.0, "tempo": self._tempo, **options}
        self.host: Host = Host(game, now=now, bots=others, **options)
        self.attend(people, now)

    def attend(self, people: Mapping[int, float | None], now: float) -> None:
        """Say who is here now. A round trip that has changed is a new measurement."""
        before, self._people = self._people, dict(people)
        for seat, trip in people.items():
            if (trip is None) != (seat in self.host.bots):
                self.host.set_bot(seat, self._stand_in if trip is None else None, at=now)
            if trip is not None and trip != before.get(seat):
                self.host.note_round_trip(seat, trip)

    def act(self, seat: int, message: Mapping[str, Any], now: float) -> None:
        """Take a message that the page sent.

        Raises:
            IllegalAction: If the move is impossible. You can show its text to the player.
            InvalidValue: If the message is not one that the page would send.
        """
        if not (isinstance(message, Mapping) and isinstance(message.get("action"), dict)):
            raise InvalidValue("a message from the page is an object that has an action")
        try:
            action = {**message["action"], "reaction": message.get("reaction")}
            self.host.receive(seat, action, at=now)
        except IllegalAction as error:
            raise IllegalAction(error.reason, _REFUSALS.get(error.reason, str(error))) from None

    def message_for(self, seat: int | None, now: float, cursor: object = None) -> dict[str, Any]:
        """Return JSON-ready data for a seat's page: the host's news, with words and figures.

        Args:
            seat: Who is to be told. `None` is a spectator.
            now: The time.
            cursor: The `cursor` of the last message that this page got.
        """
        host, news = self.host, self.host.news(seat, cursor)
        since = _entry_of(host.game, -len(news.events))
        message: dict[str, Any] = to_data(news) | commentary(host.game, seat, since)
        referee = host.referee
        for each, about in enumerate(message["seats"]):
            about["round_trip"], about["handicap"] = referee.lag[each], referee.handicaps[each]
        clocks = {"time_left": host.time_left(now), "turn_left": host.turn_left(now)}
        return message | clocks | {"fresh": cursor is None or news.missing}

    def _tempo(self, game: Game) -> float:
        state = game.state
        waiting = {*state.slapped, *state.cooling, *(lockout.seat for lockout in state.lockouts)}
        people = [seat for seat in self._people if seat < len(game.names)]
        if not any(state.holds_cards(s) or game.may_slap(s) or s in waiting for s in people):
            return 0.15  # Nobody wants to sit through the bots' ending.
        return 1.6 if state.top_player is None else 1.0  # Leave time to see who took the last pile.


def _entry_of(game: Game, event: int) -> int:
    """Return the number of the log entry that has an event, counted back from the end."""
    number = len(game.log)
    while event < 0:
        number -= 1
        event += len(game.log[number].events)
    return number

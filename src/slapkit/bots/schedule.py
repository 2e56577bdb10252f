"""Bots in real time, beside people."""

import struct
from base64 import b64decode, b64encode
from collections.abc import Mapping
from secrets import token_hex
from typing import Any, Self, cast

import attrs

from slapkit._support.checks import check, seat_among
from slapkit.actions import Action, Slap
from slapkit.bots.plans import Plan, Plans
from slapkit.bots.protocol import Bot, as_bots, bot_randomness
from slapkit.errors import InvalidValue
from slapkit.game import Game, still_racing
from slapkit.state import State

_NUMBERS = struct.Struct("<625I")  # The state of a `Random`.


@attrs.frozen
class _Stored:
    follow_through: float
    rng: tuple[int, str | tuple[int, ...], float | None] | None  # Version 1 lists the numbers.
    plans: tuple[Plan, ...]
    acted: tuple[int, ...]
    late: tuple[tuple[float, Slap], ...]
    seats: frozenset[int]
    position: State | None
    entries: int
    seed: str | None = None  # In place of `rng`, until a bot has been asked.


class Schedule:
    """What each bot means to do, and when. A `Host` has one inside it, and is simpler to use.

    A schedule is mutable, and has no clock. Call `update` whenever the game changes, and `pop_due`
    at `deadline`. A bot keeps its plan for as long as the pile and its own options stay the same,
    so another player's fouls do not make it start again. It also keeps a good slap if a card lands
    and the slap is still good.

    >>> from slapkit import presets
    >>> from slapkit.bots import HumanLike
    >>> game = Game.from_hands(presets.ers(), ["2C", "9D"]).play(0)
    >>> schedule = Schedule(seed=1)
    >>> schedule.update(game, {1: HumanLike(pace=1.5)}, now=10.0)
    >>> schedule.deadline, schedule.pop_due(11.0), schedule.pop_due(11.5)
    (11.5, None, Play(seat=1, source=Source.HAND, seen=1))

    Args:
        seed: Seeds the randomness that the bots are given.
        follow_through: A slap that is due within this many seconds is still made, even though the
            pile has changed. It is ignored as late, but a `Race` can then show how close it was.
            If this is above 0, a slap that outlasts a card keeps its first `seen`, so that a
            referee can time it.
    """

    def __init__(self, *, seed: int | str | None = None, follow_through: float = 0.0) -> None:
        self._follow_through = check.number(follow_through, "follow_through", 0)
        self._unused_seed: str | None = token_hex() if seed is None else check.seed(seed)
        self._plans = Plans(bot_randomness(self._unused_seed))
        self._late: list[tuple[float, Slap]] = []
        self._seats: frozenset[int] = frozenset()
        # What the bots last saw. A snapshot keeps the position and the length of the log alone.
        self._game: Game | None = None
        self._position: State | None = None
        self._entries = 0

    @property
    def deadline(self) -> float | None:
        """When the next action falls due, or `None` if no bot means to act."""
        planned = [plan[0] for plan in self._plans.by_seat.values()]
        return min(planned + [due for due, _ in self._late], default=None)

    @property
    def seats(self) -> frozenset[int]:
        """The seats whose bots were asked at the last `update`, and did not raise."""
        return self._seats

    def pop_due(self, now: float) -> Action | None:
        """Take the earliest action that has fallen due. It carries its `seen`."""
        if (due := self.deadline) is None or due > check.number(now, "now"):
            return None
        if self._late and self._late[0][0] == due:
            return self._late.pop(0)[1]
        plan = self._plans.pop(due)
        if plan is None:
            return None
        action = plan[1]
        keeps_aim = self._follow_through and isinstance(action, Slap) and action.seen is not None
        return action if keeps_aim else action.aimed_at(self._plans.tick or 0)

    def update(
        self, game: Game, bots: Mapping[int, Bot], *, now: float, tempo: float = 1.0
    ) -> None:
        """Show the bots every action since the last update, and note what they mean to do.

        Args:
            game: The game as it stands.
            bots: The bots by seat. Seats can be added and dropped from one update to the next.
            now: The time that their delays count from.
            tempo: Multiplies their delays.

        If a bot raises, the others are still shown everything before its exception is passed on.
        The next update asks that bot again.
        """
        now, tempo = check.number(now, "now"), check.number(tempo, "tempo", 0)
        check.instance(bots, "bots", Mapping, "give them by seat, as in {1: HumanLike()}")  # type: ignore[type-abstract]
        as_bots(bots.values())
        seats = frozenset(
            seat_among(seat, len(check.instance(game, "the game", Game).names)) for seat in bots
        )
        seen, plans = self._last_seen(game), self._plans
        self._unused_seed = None if seats else self._unused_seed
        if seen is None:
            self._late, plans.by_seat = [], {}
            plans.move_on_to(game)
        else:
            plans.slappers = seen.slappers
        unseen, errors = game.log[len(seen.log) :] if seen else (), {}
        # Replay them all first. If a part raises, no bot has then seen half of them.
        missed = [seen := seen.apply(each.action) for each in unseen[:-1]]
        for moment in missed:
            plans.slappers = tuple(still_racing(plans.slappers, moment))
            staying = sorted(seats & self._seats)
            for seat, view in zip(staying, moment._views(staying), strict=True):
                try:
                    bots[seat].decide(view, plans.rng)
                except Exception as error:
                    errors[seat] = error
        if game.state.tick != plans.tick or game.over:
            self._move_on_to(game, now)
        self._late = [late for late in self._late if late[1].seat in seats]
        plans.by_seat = {seat: plan for seat, plan in plans.by_seat.items() if seat in seats}
        to_ask = sorted(seats - self._seats if seen and not unseen else seats)
        self._game, self._position, self._entries = game, game.state, len(game.log)
        self._seats, plans.slappers = seats, game.slappers
        for view in game._views(to_ask):
            try:
                plans.show(bots, view, now, tempo)
            except Exception as error:
                errors[cast("int", view.seat)] = error
        if errors:
            self._report(errors)

    def _report(self, errors: Mapping[int, Exception]) -> None:
        self._ask_again(*errors)
        raise next(iter(errors.values()))

    def _ask_again(self, *seats: int) -> None:
        """Drop some bots' plans, and have the next `update` show them the game afresh."""
        self._seats = self._seats.difference(seats)
        self._late = [late for late in self._late if late[1].seat not in seats]
        self._plans.by_seat = {s: plan for s, plan in self._plans.by_seat.items() if s not in seats}

    def snapshot(self) -> dict[str, Any]:
        """Return JSON-ready data that `restore` goes on from. It holds every hidden card.

        It has the plans and the state of the randomness. The bots are yours to keep.
        """
        return self._snapshot(self._position)

    def _snapshot(self, position: State | None) -> dict[str, Any]:
        from slapkit.formats.snapshots import SCHEDULE  # Imported late: it is slow to load.

        plans, rng = self._plans, None
        if self._unused_seed is None:
            version, numbers, gauss = plans.rng.getstate()
            rng = version, b64encode(_NUMBERS.pack(*numbers)).decode(), gauss
        stored = _Stored(
            self._follow_through,
            rng,
            tuple(plans.by_seat.values()),
            plans.acted,
            tuple(self._late),
            self._seats,
            position,
            self._entries,
            self._unused_seed,
        )
        return SCHEDULE.sealed(stored)

    @classmethod
    def restore(cls, snapshot: object, *, game: Game | None = None) -> Self:
        """Return the schedule that a snapshot was taken of.

        Args:
            snapshot: What `snapshot` returned.
            game: The game as it was at the last `update`, with or without its history. Passing it
                saves the next `update` from searching the log for that moment.

        Raises:
            InvalidValue: If the snapshot is damaged, or `game` is in another position.
        """
        from slapkit.formats.snapshots import SCHEDULE

        with SCHEDULE.opened(snapshot, _Stored) as stored:
            schedule = cls(seed=stored.seed, follow_through=stored.follow_through)
            if stored.rng is not None:
                schedule._unused_seed, (version, numbers, gauss) = None, stored.rng
                try:
                    state = _NUMBERS.unpack(b64decode(numbers)) if type(numbers) is str else numbers
                    schedule._plans.rng.setstate((version, state, gauss))
                except (ValueError, OverflowError, struct.error) as error:
                    raise InvalidValue(f"rng: {error}") from None
            schedule._entries = check.whole(stored.entries, "entries")
            for due in (*(plan[0] for plan in stored.plans), *(late[0] for late in stored.late)):
                check.number(due, "the time of a plan")
            planned = [plan[1] for plan in stored.plans] + [slap for _, slap in stored.late]
            if any(action.seat not in stored.seats for action in planned):
                raise InvalidValue("it has a plan for a seat that has no bot")
            position = stored.position
            if game is not None:
                position = position or check.instance(game, "game", Game).state  # A host omits it.
                if check.instance(game, "game", Game).state != position:
                    raise InvalidValue("the game is not in the position that the bots last saw")
                schedule._game, schedule._entries = game, len(game.log)
        schedule._plans.by_seat = {plan[1].seat: plan for plan in stored.plans}
        schedule._plans.tick = None if position is None else position.tick
        schedule._plans.acted, schedule._late = stored.acted, list(stored.late)
        schedule._seats, schedule._position = stored.seats, position
        return schedule

    def _last_seen(self, game: Game) -> Game | None:
        """Return the moment of this game that the bots last saw, if it has one."""
        if self._game is not None and game.continues(self._game):
            return self._game
        if game.start == self._position:  # A restored referee's game starts from the snapshot.
            return next(game.replay())
        if self._game is None and self._position and len(game.log) >= self._entries:
            earlier = game.rewind(len(game.log) - self._entries)
            return earlier if earlier.state == self._position else None
        return None

    def _move_on_to(self, game: Game, now: float) -> None:
        """Keep slaps that are due within `follow_through`, even though the pile has changed."""
        plans = self._plans
        before, tick = plans.by_seat, plans.tick or 0
        plans.move_on_to(game)
        for seat, (due, action, moves, may_slap) in before.items():
            if type(action) is Slap:
                slap = action.aimed_at(tick) if action.seen is None else action
                if seat in plans.by_seat:
                    plans.by_seat[seat] = due, slap, moves, may_slap
                elif max(0, due - now) < self._follow_through:
                    self._late.append((due, slap))
        self._late.sort(key=lambda late: late[0])

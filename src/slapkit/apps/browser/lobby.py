"""Who sits where, from one game to the next. It has no socket, and is told the time."""

import secrets
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import chain, count
from typing import Any

from slapkit import Game, InvalidValue, Join, Leave, Rules, printable
from slapkit.apps.browser.handicaps import Played, latest, offer
from slapkit.apps.browser.storage import Player, Saved, Store, id_of, key_of
from slapkit.apps.browser.table import Table
from slapkit.events import Ejected

MAX_NAME = 16
BOT_NAMES = [f"Bot {number}" for number in range(1, Table.MAX_PLAYERS + 1)]


def most_players(rules: Rules) -> int:
    return min(Table.MAX_PLAYERS, rules.player_range[-1])


class Lobby:
    """The seats, and the table if there is one. Call `settle` after changing either.

    A request that is turned down raises `InvalidValue`, with a message for the player.
    """

    def __init__(
        self,
        rules: Rules,
        size: int,
        saved: Saved,
        options: Mapping[str, Any],
        *,
        store: Store | None = None,
        seed: str | None = None,
    ) -> None:
        self.rules, self.size, self._choices = rules.evolve(**saved.choices), size, saved.choices
        self._rules_limit = saved.rules_limit
        seats = len(saved.game.names) if saved.game else size
        if rules.joining and not saved.game:
            seats = max(seats, len(saved.players))
        self.players = [*saved.players, *[None] * seats][:seats]
        self.table: Table | None = None
        self._options, self._store, self._seed = options, store, seed
        self._lineup = [*saved.lineup, *[None] * seats][:seats]  # Who is, or was, in the game.
        self._round_trips: dict[int, float] = {}  # Of the seats that are connected.
        self._unseated: dict[str, str] = {}  # Why each player who was away has lost a seat.
        self._earlier_games = list(saved.earlier_games)
        # The players that the offer of handicaps is for, and the offer.
        self._offer: tuple[list[str], dict[str, Any] | None] = [], None
        self._run = {"id": secrets.token_hex(4), "resumed": saved.game is not None}
        self._notice = ""
        if saved.game:
            wins = dict(enumerate(saved.earlier_wins[:seats]))
            self._set_table(saved.game, 0.0, time_used=saved.time_used, wins=wins).host.pause()

    @property
    def game(self) -> Game | None:
        return self.table.host.game if self.table else None

    @property
    def playing(self) -> bool:
        return self.game is not None and not self.game.over

    @property
    def rules_in_force(self) -> Rules:
        """Those of the game under way, whose time limit may not be that of the next."""
        return self.game.rules if self.game and self.playing else self.rules

    @property
    def abandoned(self) -> bool:
        return self.playing and not self._round_trips

    def settle(self, round_trips: dict[int, float], now: float) -> None:
        """Note which seats are connected, run the game only if any is, and save."""
        self._round_trips, wins = round_trips, []
        if table := self.table:
            table.attend(self._people(), now)
            (table.host.resume if round_trips else table.host.pause)(now)
            winner = table.host.game.winner
            wins = [won - (seat == winner) for seat, won in enumerate(table.host.wins)]
        for seat, player in self._seated() if not self.playing else ():
            if player.wanted_name not in ("", player.name):
                self.rename(seat, player.wanted_name)
        if self._store:
            players, lineup = list(self.players), list(self._lineup)
            earlier = self._earlier_games
            choices = self._choices, self._rules_limit
            self._store.save(Saved(players, self.game, lineup, wins, earlier, *choices))

    # Seats

    def join(self, wanted: str, now: float, old_token: object = None) -> str:
        """Seat a newcomer, and return the token that claims the seat from now on."""
        name, token = self._own_name(wanted), secrets.token_urlsafe(32)
        if why := self._why_not_join(old_token):
            raise InvalidValue(why)
        player = Player(name, key_of(token), wanted_name=wanted)
        if self.table and self.playing:
            self.table.host.submit(Join(len(self.players), name), at=now)
            self.players.append(player)
            self._lineup.append(player.id)
        else:
            # The seat of someone who has dropped out goes last, in case they are only reloading.
            seat = min(self._free_seats(), key=lambda seat: self.players[seat] is not None)
            self._unseat(seat, f"{name} took your seat while you were away.")
            self.players[seat] = player
        return token

    def rename(self, seat: int, wanted: str) -> None:
        name, player = self._own_name(wanted, seat), dict(self._seated())[seat]
        if self.playing and name != player.name:
            raise InvalidValue("a game is under way: you can change your name when it ends")
        self.players[seat] = replace(player, name=name, wanted_name=wanted)

    def leave(self, seat: int, now: float) -> None:
        if self.table and self.playing and seat not in self.table.host.game.state.gone:
            self.table.host.submit(Leave(seat), at=now)
        self.players[seat] = None
        if not any(self.players):
            self.stop()

    def seat_of(self, token: object) -> int | None:
        key = key_of(token) if isinstance(token, str) else ""
        return next((seat for seat, player in self._seated() if player.key == key), None)

    def _seated(self) -> Iterator[tuple[int, Player]]:
        return ((seat, player) for seat, player in enumerate(self.players) if player)

    def _unseat(self, seat: int, why: str) -> None:
        if player := self.players[seat]:
            self._unseated[player.id], self.players[seat] = why, None

    def _seats(self) -> list[int]:
        """The table's own seats, and those that were added for newcomers who have not left."""
        return [seat for seat, player in enumerate(self.players) if player or seat < self.size]

    def _free_seats(self) -> list[int]:
        return [seat for seat in self._seats() if seat not in self._round_trips]

    def _was_put_out(self, token: object) -> bool:
        if not (isinstance(token, str) and self.game and self.game.state.gone):
            return False
        ejected = [event.seat for event in self.game.history() if isinstance(event, Ejected)]
        return any(self._lineup[seat] == id_of(key_of(token)) for seat in ejected)

    def _why_not_join(self, old_token: object) -> str | None:
        if self.playing and self.rules.joining and self._was_put_out(old_token):
            return "you were put out of this game: you can sit down when it ends"
        if self.playing and not self.rules.joining:
            return "a game is under way: you can sit down when it ends"
        room = len(self._seats()) < most_players(self.rules) if self.playing else self._free_seats()
        return None if room else "every seat is taken"

    def _own_name(self, name: str, seat: int | None = None) -> str:
        """Tidy a name, and number it if it could be taken for somebody else's."""
        name = printable(" ".join(name.split()))
        if not 0 < len(name) <= MAX_NAME:
            raise InvalidValue(f"a name has 1 to {MAX_NAME} characters")
        others = [player.name for each, player in self._seated() if each != seat]
        taken = {other.casefold() for other in (*others, *BOT_NAMES, "You")}
        choices = chain([name], (f"{name} ({number})" for number in count(2)))
        return next(choice for choice in choices if choice.casefold() not in taken)

    # Games

    def deal(self, now: float) -> None:
        """Start a game, with a bot in every seat that nobody is connected to."""
        self._only_between_games()
        self._unseated, self._notice = {}, ""
        for seat in self._free_seats():
            bot = ", and a bot took your seat" if seat < self.size else ""
            self._unseat(seat, f"The cards were dealt while you were away{bot}.")
        seats, trips = self._seats_to_deal(), self._round_trips
        self.players = [self.players[seat] for seat in seats]
        self.settle({seats.index(seat): trip for seat, trip in trips.items()}, now)
        names = [p.name if p else BOT_NAMES[seat] for seat, p in enumerate(self.players)]
        lineup = [player.id if player else None for player in self.players]
        if self.table and lineup == self._lineup:
            first = ((self.table.host.game.start.turn or 0) + 1) % len(names)
            game = Game.deal(self.rules, names, seed=self._seed, first=first)
            self._earlier_games, self._offer = self._finished_games(), ([], None)
            self.table.host.rematch(at=now, game=game, handicaps=self._handicaps())
        else:  # The host's tally is by seat, so other players need another host.
            game = Game.deal(self.rules, names, seed=self._seed)
            self.stop()
            self._lineup = lineup
            self._set_table(game, now)

    def _seats_to_deal(self) -> list[int]:
        people = [seat for seat, _ in self._seated() if seat in self._round_trips]
        empty = [seat for seat in self._seats() if seat not in people]
        return sorted(people + empty[: max(0, self.size - len(people))])

    def _deal_note(self) -> str:
        """Say what would be lost by dealing now."""
        if self.playing:
            return ""
        here = {seat: player.id for seat, player in self._seated() if seat in self._round_trips}
        away = [player.name for seat, player in self._seated() if seat not in here]
        costs = [f"{name} loses their seat" for name in away]
        same = [here.get(seat) for seat in self._seats_to_deal()] == self._lineup
        if self.table and any(self.table.host.wins) and not same:
            costs.append("the count of games won starts again")
        return f"If you deal now, {', and '.join(costs)}." if costs else ""

    def end(self) -> None:
        if not self.abandoned:
            raise InvalidValue("only a game that all its players have left can be ended")
        self.stop()

    def stop(self, notice: str = "") -> None:
        """Clear the table, and keep the seats."""
        self._earlier_games, self._offer = self._finished_games(), ([], None)
        self.table, self._notice = None, notice

    def limit_time(self, seconds: float | None) -> None:
        """Give the next games a time limit, or with `None` take it away."""
        self._only_between_games()
        self.rules = self.rules.evolve(time_limit=seconds)
        self._choices = {"time_limit": seconds}

    def _only_between_games(self) -> None:
        if self.playing:
            raise InvalidValue("a game is under way")

    def _set_table(self, game: Game, now: float, **options: Any) -> Table:
        options |= {"seed": self._seed, "handicaps": self._handicaps(), **self._options}
        self.table = Table(game, self._people(), now=now, **options)
        return self.table

    def _people(self) -> dict[int, float | None]:
        """The people who played this game. Someone who took a seat after it ended is left out."""
        return {
            seat: self._round_trips.get(seat)
            for seat, player in self._seated()
            if [player.id] == self._lineup[seat : seat + 1]
        }

    # Handicaps

    def even_up(self, on: bool) -> None:
        """Give the players the suggested handicaps, or take them all away."""
        seconds = (self._handicaps_on_offer() or {}).get("suggested") if on else {}
        if self.playing or seconds is None:
            raise InvalidValue("handicaps can be set only after a game with enough races")
        self.players = [p and replace(p, handicap=seconds.get(p.id, 0.0)) for p in self.players]

    def _handicaps(self) -> dict[int, float]:
        return {seat: player.handicap for seat, player in self._seated() if seat in self._people()}

    def _finished_games(self) -> list[Played]:
        game = self.game
        just_ended = [Played(game, list(self._lineup))] if game and game.over else []
        return latest([*self._earlier_games, *just_ended])

    def _handicaps_on_offer(self) -> dict[str, Any] | None:
        """They are for the people who played the game that has just ended, and are still seated."""
        people = [player.id for _, player in self._seated() if player.id in self._lineup]
        if not self.table or self.playing or len(people) < 2:
            return None
        if people != self._offer[0]:
            self._offer = people, offer(self._finished_games(), people)
        return self._offer[1]

    # What a seat is told

    def message_for(self, seat: int | None, token: object = None) -> dict[str, Any]:
        seats = self._seats()
        return {
            "seat": None if seat is None else seats.index(seat),
            "players": [self._listed(each) for each in seats],
            "unseated": [{"id": id_, "why": why} for id_, why in self._unseated.items()],
            "playing": self.playing,
            "abandoned": self.abandoned,
            "open": not self._why_not_join(token if seat is None else None),
            "deal_note": self._deal_note(),
            "evening": self._handicaps_on_offer(),
            "time_limit": self.rules.time_limit,
            "notice": self._notice,
            "run": self._run,
        }

    def _listed(self, seat: int) -> dict[str, Any] | None:
        p, away = self.players[seat], seat not in self._round_trips
        return {"name": p.name, "id": p.id, "away": away, "handicap": p.handicap} if p else None

    def table_for(self, seat: int | None, now: float, cursor: object) -> dict[str, Any] | None:
        if not self.table:
            return None
        return self.table.message_for(seat if seat in self._people() else None, now, cursor)

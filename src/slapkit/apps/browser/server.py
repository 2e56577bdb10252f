"""The sockets: serving the page, measuring each link, and carrying messages to and from a lobby."""

import asyncio
import json
import traceback
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http import HTTPStatus
from ipaddress import ip_address
from time import monotonic
from typing import Any
from urllib.parse import urlsplit

from websockets import CloseCode, ConnectionClosed, Request, Response, http11
from websockets.asyncio.server import Server, ServerConnection, serve

from slapkit import InvalidValue, SlapkitError
from slapkit.apps.browser import PAGE, rule_sheet
from slapkit.apps.browser.lobby import Lobby
from slapkit.apps.browser.storage import id_of, key_of

MAX_MESSAGE = 1024
BURST, BURST_SECONDS = 30, 3.0
"""The most messages that a connection may send in that time. Each can add a line to the log."""
FLOOD = 150
"""This many in that time close the connection. Its pongs would queue, and it would seem slow."""
REPLACED = 4000
"""The close code for a connection whose seat was claimed from another."""

TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
FILES = {f"/{path.name}": path for path in PAGE.iterdir() if path.suffix in TYPES}
FILES["/"] = FILES["/index.html"]


@dataclass(eq=False)
class Client:
    socket: ServerConnection
    token: object = None
    cursor: object = None
    replaced: bool = False
    round_trip: float = 0.0
    heard_at: deque[float] = field(default_factory=lambda: deque(maxlen=FLOOD))
    obeyed_at: deque[float] = field(default_factory=lambda: deque(maxlen=BURST))
    behind: asyncio.Event = field(default_factory=asyncio.Event)

    async def send(self, kind: str, **fields: Any) -> None:
        await self.socket.send(json.dumps({"type": kind, **fields}))

    async def measure(self) -> None:
        """Use the WebSocket's own ping. The browser answers it, so a script cannot delay it."""
        self.round_trip = await (await self.socket.ping())


def fits_in(times: deque[float], now: float) -> bool:
    """Note the time of a message, unless `times` is full of recent ones."""
    if len(times) == times.maxlen and now - times[0] < BURST_SECONDS:
        return False
    times.append(now)
    return True


class Flooded(Exception):
    """A connection has sent more than any person could."""


class Room:
    """Everyone who is connected to one lobby."""

    def __init__(self, lobby: Lobby) -> None:
        self._lobby = lobby
        self._clients: set[Client] = set()
        self._timer: asyncio.TimerHandle | None = None

    async def handle(self, socket: ServerConnection) -> None:
        client, flooded = Client(socket), False
        try:
            async with asyncio.timeout(10):
                await client.measure()  # So that a seat's lag is known before its first race.
                hello = parse(await socket.recv())
            async with asyncio.TaskGroup() as tasks:
                self._admit(client, hello)
                tasks.create_task(self._keep_told(client))
                tasks.create_task(self._keep_measured(client))
                await self._listen(client)
        except* (ConnectionClosed, TimeoutError):
            pass
        except* Flooded:
            flooded = True
        finally:
            # A stand-in takes the seat, and with that the host forgets its round trips.
            self._clients.discard(client)
            self._link_changed(client)
        if flooded:
            await socket.close(CloseCode.POLICY_VIOLATION, "too many messages")

    def _admit(self, client: Client, hello: dict[str, Any]) -> None:
        token, client.cursor = hello.get("token"), hello.get("cursor")
        if holder := self._holder(token):  # Usually a dead connection, yet to time out.
            holder.token, holder.replaced = None, True
        client.token = token
        self._clients.add(client)
        client.behind.set()
        self._link_changed(client)

    def _seat(self, client: Client) -> int | None:
        return self._lobby.seat_of(client.token)

    def _holder(self, token: object) -> Client | None:
        seated = self._lobby.seat_of(token) is not None
        return next((c for c in self._clients if seated and c.token == token), None)

    async def _listen(self, client: Client) -> None:
        while True:
            message = parse(await client.socket.recv())
            if not fits_in(client.heard_at, monotonic()):
                raise Flooded
            token = None
            try:
                if not fits_in(client.obeyed_at, monotonic()):
                    raise InvalidValue("that is too fast: wait a moment")
                with self._stopping_on_a_bug(SlapkitError):
                    token = self._obey(client, message, monotonic())
            except SlapkitError as error:
                await client.send("error", message=str(error))
            else:
                self._changed()
            if token:
                await client.send("seated", token=token, id=id_of(key_of(token)))
            await asyncio.sleep(0)  # A flood of messages must not starve the other connections.

    def _obey(self, client: Client, message: dict[str, Any], now: float) -> str | None:
        """Do as a message asks. If that gives the client a seat, return its token."""
        lobby, token = self._lobby, None
        match message, self._seat(client):
            case {"type": "join", "name": str(name)}, None:
                client.token = token = lobby.join(name, now, client.token)
            case {"type": "claim", "token": str(claimed)}, None:
                if lobby.seat_of(claimed) is None or self._holder(claimed):
                    raise InvalidValue("that seat is no longer free")
                client.token = token = claimed
            case {"type": "end"}, _:
                lobby.end()
            case _, None:
                raise InvalidValue("you have no seat")
            case {"type": "join", "name": str(name)}, int(seat):
                lobby.rename(seat, name)
            case {"type": "claim", "token": own}, seat if lobby.seat_of(own) == seat:
                pass  # The second half of a double-click.
            case {"type": "leave"}, int(seat):
                lobby.leave(seat, now)
            case {"type": "deal"}, _:
                lobby.deal(now)
            case {"type": "even", "on": bool(on)}, _:
                lobby.even_up(on)
            case {"type": "limit", "seconds": seconds}, _:
                lobby.limit_time(seconds)
            case {"type": "act", "action": dict()}, int(seat):
                if not lobby.table:
                    raise InvalidValue("the cards have not been dealt")
                lobby.table.act(seat, message, now)
            case _:
                raise InvalidValue("you have a seat: send deal, leave, even, limit or act")
        return token

    async def _keep_told(self, client: Client) -> None:
        """Send the latest state. Nothing queues up: a slow client just skips to the newest."""
        told = rules = None
        while True:
            await client.behind.wait()
            client.behind.clear()
            if client.replaced:
                return await client.socket.close(REPLACED, "the seat was claimed from elsewhere")
            if rules != self._lobby.rules_in_force:
                rules = self._lobby.rules_in_force
                await client.send("welcome", rules=rule_sheet(rules))
            seat = self._seat(client)
            lobby, table = self._lobby.message_for(seat, client.token), self._lobby.table
            # A tick never repeats at one table, not even after a rematch.
            moment = table and (table.host.game.state.tick, len(table.host.game.log))
            gist = lobby, table, moment, table and table.host.referee.race
            if gist != told:
                message = self._lobby.table_for(seat, monotonic(), client.cursor)
                told, client.cursor = gist, message["cursor"] if message else None
                await client.send("state", lobby=lobby, table=message)

    async def _keep_measured(self, client: Client) -> None:
        while True:
            await asyncio.sleep(1)
            await client.send("alive")  # A page cannot see pings.
            await client.measure()
            self._link_changed(client)

    def _link_changed(self, client: Client) -> None:
        # A watcher's link concerns nobody. Waking everyone for it would cost their number squared.
        if self._seat(client) is not None:
            self._changed()

    def _changed(self) -> None:
        """Tell the lobby the time and who is here, wake every sender, and set the timer."""
        lobby, now = self._lobby, monotonic()
        seats = {self._seat(client): client for client in self._clients}
        with self._stopping_on_a_bug():
            lobby.settle({seat: c.round_trip for seat, c in seats.items() if seat is not None}, now)
        for client in self._clients:
            client.behind.set()
        if self._timer:
            self._timer.cancel()
        if lobby.table and (deadline := lobby.table.host.deadline) is not None:
            self._timer = asyncio.get_running_loop().call_later(deadline - now, self._changed)

    @contextmanager
    def _stopping_on_a_bug(self, *expected: type[Exception]) -> Iterator[None]:
        """Stop a game in which a plug-in raises. It would most likely raise again at every try."""
        try:
            yield
        except expected:
            raise
        except Exception:
            traceback.print_exc()
            self._lobby.stop("An error stopped the game. The server's terminal shows it.")


def parse(raw: str | bytes) -> dict[str, Any]:
    """Return a message's fields. Anything but a JSON object has none."""
    with suppress(ValueError, RecursionError):
        if isinstance(message := json.loads(raw), dict):
            return message
    return {}


def is_loopback(host: str | None) -> bool:
    with suppress(ValueError):
        return ip_address(host or "").is_loopback
    return host == "localhost"


def is_trusted(request: Request, *, loopback: bool) -> bool:
    """Whether a request is from our own page or from a program, rather than another site's page."""
    try:
        (host,) = request.headers.get_all("Host")
        # A site can point its own name at 127.0.0.1, and would then pass as the same origin.
        if loopback and not is_loopback(urlsplit(f"//{host}").hostname):
            return False
        return all(urlsplit(each).netloc == host for each in request.headers.get_all("Origin"))
    except ValueError:
        return False


async def listen(lobby: Lobby, host: str, port: int) -> Server:
    """Start serving a lobby: its page over HTTP, and its game at /socket."""

    # Every app on this host name shares its cookies, and browsers send them all in one line.
    http11.MAX_LINE_LENGTH = max(http11.MAX_LINE_LENGTH, 256 * 1024)

    def route(socket: ServerConnection, request: Request) -> Response | None:
        path = request.path.partition("?")[0]
        if not is_trusted(request, loopback=is_loopback(host)):
            return socket.respond(HTTPStatus.FORBIDDEN, "This table serves its own page only.\n")
        if path == "/socket":
            return None
        if path not in FILES:
            return socket.respond(HTTPStatus.NOT_FOUND, "Not found.\n")
        response = socket.respond(HTTPStatus.OK, FILES[path].read_text(encoding="utf-8"))
        del response.headers["Content-Type"]
        response.headers["Content-Type"] = f"{TYPES[FILES[path].suffix]}; charset=utf-8"
        response.headers["Content-Security-Policy"] = (
            "default-src 'self'; img-src data:; frame-ancestors 'none'"
        )
        return response

    return await serve(
        Room(lobby).handle,
        host,
        port,
        process_request=route,
        max_size=MAX_MESSAGE,
        ping_interval=5,
        ping_timeout=10,
        open_timeout=3,
        close_timeout=1,
    )

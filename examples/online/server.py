"""The sockets: serving the page, measuring each link, and carrying messages to and from a table."""

import asyncio
import json
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from http import HTTPStatus
from ipaddress import ip_address
from pathlib import Path
from statistics import median
from time import monotonic
from typing import Any
from urllib.parse import urlsplit

from websockets import ConnectionClosed, Request, Response
from websockets.asyncio.server import Server, ServerConnection, serve

from examples.online.table import Refused, Table
from slapkit import Action, InvalidValue, from_data

MAX_MESSAGE = 1024
REPLACED = 4000
"""The close code for a connection whose seat was claimed from another."""

PAGE = Path(__file__).with_name("page")
FILES = {
    "/": ("index.html", "text/html"),
    "/style.css": ("style.css", "text/css"),
    "/main.js": ("main.js", "text/javascript"),
    "/draw.js": ("draw.js", "text/javascript"),
}


@dataclass(eq=False)
class Client:
    socket: ServerConnection
    seat: int | None = None
    cursor: object = None
    round_trips: deque[float] = field(default_factory=lambda: deque(maxlen=5))
    behind: asyncio.Event = field(default_factory=asyncio.Event)

    async def send(self, kind: str, **fields: Any) -> None:
        await self.socket.send(json.dumps({"type": kind, **fields}))

    async def measure(self) -> None:
        pong = await self.socket.ping()
        self.round_trips.append(await pong)


class Room:
    """Everyone who is connected to one table."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._clients: set[Client] = set()
        self._timer: asyncio.TimerHandle | None = None

    async def handle(self, socket: ServerConnection) -> None:
        client = Client(socket)
        try:
            async with asyncio.timeout(10):
                await client.measure()  # First, so that nobody races without an allowance.
                hello = parse(await socket.recv())
            await client.send("welcome", rules=self._table.rules.describe())
            async with asyncio.TaskGroup() as tasks:
                self._admit(client, hello)
                tasks.create_task(self._keep_told(client))
                tasks.create_task(self._keep_measured(client))
                await self._listen(client)
        except* (ConnectionClosed, TimeoutError):
            pass
        finally:
            self._clients.discard(client)
            self._changed()

    def _admit(self, client: Client, hello: dict[str, Any]) -> None:
        token, client.cursor = hello.get("token"), hello.get("cursor")
        seat = self._table.seat_of(token) if isinstance(token, str) else None
        holders = [other for other in self._clients if seat is not None and other.seat == seat]
        if not (holders and hello.get("if_free")):
            client.seat = seat
            for other in holders:  # Usually a dead connection that has not timed out yet.
                other.seat = None
        self._clients.add(client)
        self._changed()

    async def _listen(self, client: Client) -> None:
        while True:
            message = parse(await client.socket.recv())
            try:
                await self._obey(client, message)
            except (Refused, InvalidValue) as error:
                await client.send("error", message=str(error))
            await asyncio.sleep(0)  # A flood of messages must not starve the other connections.

    async def _obey(self, client: Client, message: dict[str, Any]) -> None:
        match message, client.seat:
            case {"type": "join", "name": str(name)}, None:
                client.seat, token = self._table.join(name)
                self._changed()
                await client.send("seated", token=token)
            case {"type": "deal"}, int():
                self._table.deal(monotonic())
                self._changed()
            case {"type": "act", "action": dict(data)}, int(seat):
                # The seat is the connection's, whatever the message says.
                action = from_data({**data, "seat": seat}, Action)
                self._table.act(action, monotonic(), message.get("reaction"))
                self._changed()
            case _, None:
                raise Refused("you have no seat: send a join with a name")
            case _:
                raise Refused("you have a seat: send a deal, or an act with an action")

    async def _keep_told(self, client: Client) -> None:
        """Send the latest state. Nothing queues up: a slow client just skips to the newest."""
        told: dict[str, Any] = {"seat": None}
        while True:
            await client.behind.wait()
            client.behind.clear()
            if client.seat is None and told["seat"] is not None:
                await client.socket.close(REPLACED, "the seat was claimed from elsewhere")
            if (state := self._table.state_for(client.seat)) != told:
                news = self._table.news_for(client.seat, client.cursor)
                told, client.cursor = state, state["cursor"]
                await client.send("state", **state, **news)

    async def _keep_measured(self, client: Client) -> None:
        while True:
            await asyncio.sleep(1)
            await client.measure()
            self._changed()

    def _changed(self) -> None:
        """Tell the table who is here, wake every sender, and set the timer."""
        table, now = self._table, monotonic()
        # The median, so that one delayed ping does not move an allowance.
        trips = {c.seat: median(c.round_trips) for c in self._clients if c.seat is not None}
        table.attend(trips, now)
        if self._clients:
            table.resume(now)
        else:
            table.pause()
        for client in self._clients:
            client.behind.set()
        if self._timer:
            self._timer.cancel()
        if (deadline := table.deadline) is not None:
            self._timer = asyncio.get_running_loop().call_later(deadline - now, self._ring)

    def _ring(self) -> None:
        self._table.advance(monotonic())
        self._changed()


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


async def listen(table: Table, host: str, port: int) -> Server:
    """Start serving a table: its page over HTTP, and its game at /socket."""

    def route(socket: ServerConnection, request: Request) -> Response | None:
        path = request.path.partition("?")[0]
        if not is_trusted(request, loopback=is_loopback(host)):
            return socket.respond(HTTPStatus.FORBIDDEN, "This table serves its own page only.\n")
        if path == "/socket":
            return None
        if path not in FILES:
            return socket.respond(HTTPStatus.NOT_FOUND, "Not found.\n")
        name, kind = FILES[path]
        response = socket.respond(HTTPStatus.OK, (PAGE / name).read_text(encoding="utf-8"))
        del response.headers["Content-Type"]
        response.headers["Content-Type"] = f"{kind}; charset=utf-8"
        response.headers["Content-Security-Policy"] = (
            "default-src 'self'; img-src data:; frame-ancestors 'none'"
        )
        return response

    return await serve(
        Room(table).handle,
        host,
        port,
        process_request=route,
        max_size=MAX_MESSAGE,
        ping_interval=5,
        ping_timeout=10,
        open_timeout=3,
        close_timeout=1,
    )

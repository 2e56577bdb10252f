"""Many rooms on one server. Each is stored in SQLite before anyone is told of a change.

    uvicorn fastapi_rooms:app --app-dir examples --ws-max-size 1024

Run one worker: a room lives in the memory of the process that has its sockets.
"""

import asyncio
import json
import os
import secrets
import sqlite3
from time import monotonic
from typing import Annotated, Literal

from fastapi import FastAPI, HTTPException, WebSocket, WebSocketDisconnect
from fastapi.websockets import WebSocketState
from pydantic import BaseModel, Field

from slapkit import Game, Host, InvalidValue, SlapkitError, presets, to_data
from slapkit.bots import HumanLike

STAND_IN = HumanLike(miss=1.0, wrong=0.0, pace=2.5)  # It takes turns, and never slaps.

app, rooms = FastAPI(), {}  # Only the rooms that someone is connected to are in memory.
db = sqlite3.connect(os.environ.get("ROOMS_DB", "rooms.db"), isolation_level=None)
db.executescript("""
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;  -- Safe from a crash. A power cut can lose the last moves.
    CREATE TABLE IF NOT EXISTS rooms (code TEXT PRIMARY KEY, keys TEXT, host TEXT);
""")


class NewRoom(BaseModel):
    people: list[Annotated[str, Field(max_length=30)]] = Field(min_length=1, max_length=8)
    bots: int = Field(0, ge=0, le=8)
    rules: Literal[*presets.ALL] = "ers"


@app.post("/rooms")
async def create(new: NewRoom):
    """Deal a game. Give each person their key. Anyone who has the code can watch."""
    names = [*new.people, *(f"Bot {number + 1}" for number in range(new.bots))]
    try:
        game = Game.deal(presets.ALL[new.rules](), names)
    except SlapkitError as error:
        raise HTTPException(422, str(error)) from None
    bots = {seat: HumanLike() for seat in range(len(new.people), len(names))}
    host = Host(game, now=0.0, bots=bots, play_after=10)
    host.pause()
    code = "".join(secrets.choice("BCDFGHJKLMNPQRSTVWXZ") for _ in range(8))
    keys = [secrets.token_urlsafe() for _ in new.people]
    row = code, json.dumps(keys), json.dumps(host.snapshot())
    db.execute("INSERT INTO rooms VALUES (?, ?, ?)", row)
    return {"code": code, "keys": keys}


class Room:
    def __init__(self, code, keys, snapshot):
        self.code, self.keys = code, json.loads(keys)
        self.host = Host.restore(json.loads(snapshot), now=monotonic())
        self.clients, self.timer = set(), None

    def attend(self):
        """Wait for everyone before the first card. After that, bots stand in for the absent."""
        host, now = self.host, monotonic()
        here = {client.seat for client in self.clients} - {None}
        for seat in range(len(self.keys)):
            host.set_bot(seat, None if seat in here else STAND_IN, at=now)
        needed = 1 if host.game.state.tick or host.game.state.gone else len(self.keys)
        (host.resume if len(here) >= needed else host.pause)(now)
        self.update()

    def update(self):
        """Do what is due, store the room, wake its clients, and come back at the next deadline."""
        self.host.advance(monotonic())
        row = json.dumps(self.host.snapshot()), self.code
        db.execute("UPDATE rooms SET host = ? WHERE code = ?", row)
        for client in self.clients:
            client.behind.set()
        if self.timer:
            self.timer.cancel()
        if (due := self.host.deadline) is not None:
            self.timer = asyncio.get_running_loop().call_later(due - monotonic(), self.update)


class Client:
    def __init__(self, socket, room, hello):
        self.socket, self.room, self.cursor = socket, room, hello.get("cursor")
        self.seat = None if hello.get("key") is None else room.keys.index(hello["key"])
        self.behind, self.pings = asyncio.Event(), {}

    async def tell(self):
        """Send the latest news. Nothing queues up, so a slow client holds up nobody else."""
        while await self.behind.wait():
            self.behind.clear()
            news = self.room.host.news(self.seat, self.cursor)
            self.cursor = news.cursor
            await self.socket.send_json({"news": to_data(news), "lines": news.narrate()})

    async def ping(self):
        while self.seat is not None:
            self.pings = {(word := secrets.token_hex(4)): monotonic()}
            await self.socket.send_json({"ping": word})
            await asyncio.sleep(1)

    async def listen(self):
        while True:
            try:
                self.obey(await self.socket.receive_json(), monotonic())
            except (ValueError, KeyError, RecursionError) as error:  # Not JSON text, or refused.
                await self.socket.send_json({"error": str(error)})
            await asyncio.sleep(0.01)  # So that a flood slows down only its sender.

    def obey(self, message, now):
        host = self.room.host
        match message:
            case _ if self.seat is None:
                raise InvalidValue("you are only watching")
            case {"pong": str(word)}:
                if word in self.pings:
                    host.note_round_trip(self.seat, now - self.pings.pop(word))
                return
            case {"kind": "rematch"}:
                if not host.game.over:
                    raise InvalidValue("this game is not over")
                host.rematch(at=now)
            case {"kind": "play" | "slap"} if host.paused:
                raise InvalidValue("the game is waiting for its players")
            case _:
                host.receive(self.seat, message, at=now)
        self.room.update()


@app.websocket("/rooms/{code}")
async def enter(socket: WebSocket, code: str):
    """The first message is `{"key": ..., "cursor": ...}`. With no key, you watch."""
    await socket.accept()
    try:
        hello = dict(await socket.receive_json())
        row = db.execute("SELECT * FROM rooms WHERE code = ?", [code.upper()]).fetchone()
        client = Client(socket, room := rooms.get(code.upper()) or Room(*row), hello)
    except (ValueError, TypeError, KeyError, RecursionError):
        return await socket.close(1008, "unknown code or key")
    except WebSocketDisconnect:
        return None
    rooms[room.code] = room
    room.clients.add(client)
    try:
        room.attend()
        async with asyncio.TaskGroup() as tasks:
            for job in (client.tell, client.ping, client.listen):
                tasks.create_task(job())
    except* (WebSocketDisconnect, RuntimeError):  # The second is for a socket that has just closed.
        if WebSocketState.DISCONNECTED not in (socket.client_state, socket.application_state):
            raise
    finally:
        room.clients.remove(client)
        room.attend()
        if not room.clients:
            del rooms[room.code]

"""Play a whole game with `slapkit play` and with `slapkit serve`, as they are installed."""

import json
import os
import pty
import re
import signal
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path

from websockets.sync.client import connect

SLAPKIT = Path(sys.executable).with_name("slapkit")


def play():
    ours, theirs = pty.openpty()
    command = [SLAPKIT, "play", "short.toml", "--level", "hard", "--seed", "1"]
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs) as process:
        try:
            for wanted, key in [(b"Your turn", b"b"), (b"Won so far", b"q")]:  # A bot plays for us.
                screen = b""
                while wanted not in screen:
                    screen += os.read(ours, 65536)
                os.write(ours, key)
            os.close(theirs)
            while os.read(ours, 65536):
                pass
        except OSError:  # Linux ends a terminal's output with an error.
            assert process.wait() == 0
        finally:
            process.kill()
    print("slapkit play: a whole game")


def serve():
    command = [SLAPKIT, "serve", "short.toml", "--port", "0", "--pace", "0.1", "--patience", "1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            address = re.search(r"127\.0\.0\.1:\d+", process.stdout.readline())[0]
            for path in ("/", "/table.js", "/table.css"):
                (connection := HTTPConnection(address)).request("GET", path)
                assert connection.getresponse().status == 200
            with connect(f"ws://{address}/socket", proxy=None) as socket:
                for kind in ("hello", "join", "deal"):  # The table then plays for us.
                    socket.send(json.dumps({"type": kind, "name": "Ada"}))
                while not (table := json.loads(socket.recv()).get("table") or {}).get("summary"):
                    pass
            print("slapkit serve:", table["lines"][-1])
        finally:
            process.kill()


signal.signal(signal.SIGALRM, lambda *_: sys.exit("the game did not end"))
signal.alarm(240)
Path("short.toml").write_text('extends = "ers"\nhand_size = 3')
play()
serve()

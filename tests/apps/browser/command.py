"""Running the browser game's real command."""

import re
import signal
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[3]


@dataclass
class Running:
    process: subprocess.Popen[str]
    greeting: str
    port: int

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}/"

    def interrupt(self) -> tuple[int, str]:
        """Press Ctrl-C, and return the exit status and what went to stderr."""
        self.process.send_signal(signal.SIGINT)
        _, errors = self.process.communicate(timeout=30)
        return self.process.returncode, errors


@contextmanager
def command(*arguments: object, port: int = 0) -> Iterator[Running]:
    with subprocess.Popen(
        [sys.executable, "-m", "slapkit", "serve", "--port", str(port), *map(str, arguments)],
        cwd=ROOT,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        # A test run in the background inherits an ignored SIGINT, and would pass it on.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            greeting = process.stdout.readline()
            found = re.search(r"http://[\d.]+:(\d+)/", greeting)
            assert found, greeting or process.stderr.read()
            yield Running(process, greeting, int(found[1]))
        finally:
            process.kill()

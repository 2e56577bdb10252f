"""The `slapkit` command."""

import os
import sys
import warnings
from collections.abc import Sequence

from slapkit.cli.arguments import parser
from slapkit.cli.output import complain
from slapkit.errors import LogWarning, SlapkitError

_INTERRUPTED = 130
_PIPE_CLOSED = 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    try:
        arguments = parser().parse_args(argv)
        with warnings.catch_warnings(action="always", category=LogWarning):
            warnings.showwarning = lambda message, *_, **__: complain(f"warning: {message}")
            arguments.run(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # Python flushes once more as it exits, and would complain of the pipe again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        return 1
    except SlapkitError as error:
        in_python = " (in Python: this command knows only the built-in parts)"
        complain(f"{error}{in_python if 'plugins=' in str(error) else ''}")
        return 1
    return 0

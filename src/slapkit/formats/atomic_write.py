"""Replacing a file in one step, so that a crash cannot leave it half written."""

import errno
import os
import secrets
import stat
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TextIO

from slapkit._support.checks import check


def replace_file(path: str | os.PathLike[str], text: str | Iterable[str]) -> None:
    """Write text to a file as UTF-8, so that a crash cannot leave half of it. Use it for snapshots.

    It writes a temporary file, waits for the disk, and renames that over the old file.
    The new file keeps the old one's permissions and owner. If the process is killed first, the old
    file is whole and a `.slapkit-*.tmp` is left beside it.
    """
    target, lines = check.path(path), [text] if isinstance(text, str) else text
    try:
        old = None
        with suppress(FileNotFoundError):
            old = target.stat()
        if old and (stream := _standard_stream(old)):
            print("".join(lines), end="", file=stream, flush=True)
        elif old and not stat.S_ISREG(old.st_mode):  # A device or a pipe cannot be replaced.
            target.write_text("".join(lines), encoding="utf-8")
        elif old and not (old.st_mode & 0o222 and os.access(target, os.W_OK)):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        else:
            _swap_in(Path(os.path.realpath(target)), old, lines)
    except OSError as error:
        raise type(error)(error.errno, error.strerror, os.fspath(path)) from None


def _standard_stream(file: os.stat_result) -> TextIO | None:
    """Return stdout or stderr if it writes to this file. Replacing that file would lose output."""
    for stream in filter(None, (sys.__stdout__, sys.__stderr__)):
        with suppress(OSError, ValueError):  # It may be closed.
            if file.st_ino and os.path.samestat(file, os.fstat(stream.fileno())):
                return stream
    return None


def _swap_in(target: Path, old: os.stat_result | None, lines: Iterable[str]) -> None:
    draft = target.with_name(f".slapkit-{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("x", encoding="utf-8", newline="\n") as stream:
            if old:
                with suppress(OSError, AttributeError):  # Windows has no owners.
                    os.chown(draft, -1, old.st_gid)
                    os.chown(draft, old.st_uid, -1)  # This comes second, as only root may do it.
                draft.chmod(stat.S_IMODE(old.st_mode))
            stream.writelines(lines)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()
    with suppress(OSError):  # Windows and some file systems cannot sync a folder.
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)

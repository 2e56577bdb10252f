"""What all snapshots have in common: a format, a version, and a clear error if one is damaged."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

from slapkit._support.checks import shown
from slapkit.errors import InvalidValue, restated
from slapkit.formats.data import from_data, to_data

T = TypeVar("T")

_CANNOT = "cannot restore this snapshot"


class _Envelope(NamedTuple):
    """Adds and checks the `format` and `version` keys of one kind of snapshot."""

    noun: str
    version: int
    inner: tuple[str, ...] = ()  # The keys whose values the caller reads by itself.

    def sealed(self, contents: object) -> dict[str, Any]:
        """Return a record as plain data, with the format and the version."""
        return {"format": f"slapkit-{self.noun}", "version": self.version, **to_data(contents)}

    @contextmanager
    def opened(self, snapshot: object, record: type[T]) -> Iterator[T]:
        """Read a snapshot. An `InvalidValue` here or in the `with` block means it is damaged."""
        try:
            if not isinstance(snapshot, dict) or snapshot.get("format") != f"slapkit-{self.noun}":
                raise InvalidValue(
                    f"it is not what a {self.noun}'s snapshot() returns (if it is JSON text, "
                    "read it with json.loads first)"
                )
            if (
                type(version := snapshot.get("version")) is not int
                or not 1 <= version <= self.version
            ):
                raise InvalidValue(
                    f"it has version {shown(version)}, and this slapkit reads up to version "
                    f"{self.version}: if it is newer, upgrade slapkit"
                )
            others = "format", "version", *self.inner
            contents = {key: snapshot[key] for key in snapshot if key not in others}
            yield from_data(contents, record)
        except InvalidValue as error:
            if error.where.startswith(_CANNOT):  # One snapshot may hold another.
                raise
            raise restated(error, InvalidValue, _CANNOT) from error.__cause__


HOST = _Envelope("host", version=3, inner=("referee", "schedule"))
REFEREE = _Envelope("referee", version=4, inner=("rules",))
SCHEDULE = _Envelope("schedule", version=2)

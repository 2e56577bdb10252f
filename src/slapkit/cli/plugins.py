"""`--plugins`: importing the files and modules that define a user's own parts."""

import inspect
import sys
import traceback
from collections.abc import Iterable
from functools import cache
from hashlib import sha256
from importlib import import_module, util
from pathlib import Path
from types import ModuleType

from slapkit.errors import InvalidValue
from slapkit.formats.data.registry import PART_FAMILIES, Plugin
from slapkit.patterns.predicates import Predicate


def plugins_from(sources: Iterable[str]) -> list[Plugin]:
    """Return the parts that some files or modules define."""
    return list(dict.fromkeys(part for source in sources for part in _parts_in(source)))


@cache
def _parts_in(source: str) -> list[Plugin]:
    module, parts = _imported(source), []
    for value in vars(module).values():
        is_class = isinstance(value, type) and issubclass(value, PART_FAMILIES)
        if (is_class and not inspect.isabstract(value)) or isinstance(value, Predicate):
            home = (value if is_class else value.function).__module__
            if f"{home}.".startswith(f"{module.__name__}."):
                parts.append(value)
    if not parts:
        raise InvalidValue(
            f"{source} defines no part: write a @predicate, or a subclass of Pattern, Penalty, "
            "Trigger or ChallengePolicy with its one required method"
        )
    return parts


def _imported(source: str) -> ModuleType:
    path = Path(source).resolve()
    is_file = path.suffix == ".py"
    if not (path.is_file() if is_file else all(map(str.isidentifier, source.split(".")))):
        raise InvalidValue(f"{source}: there is no such Python file")
    sys.path.append(str(path.parent))  # So that it can import its neighbours.
    try:
        return _run_file(path) if is_file else import_module(source)
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {frame.lineno}" for frame in frames if frame.filename == str(path)]
        reason = f"{type(error).__name__}: {error}"
        raise InvalidValue(f"cannot import {source}{''.join(lines[-1:])}: {reason}") from None


def _run_file(path: Path) -> ModuleType:
    # Worker processes find a class by its module's name, and the file's own name may be taken.
    name = f"plugins_{sha256(bytes(path)).hexdigest()[:8]}"
    if name not in sys.modules and (spec := util.spec_from_file_location(name, path)):
        sys.modules[name] = util.module_from_spec(spec)
        spec.loader.exec_module(sys.modules[name])  # type: ignore[union-attr]
    return sys.modules[name]

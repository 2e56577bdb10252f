"""`--plugins`: importing the files and modules that define a user's own parts."""

import ast
import inspect
import sys
import traceback
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from hashlib import sha256
from importlib import import_module, util
from importlib.machinery import PathFinder, SourceFileLoader
from itertools import accumulate
from pathlib import Path
from types import ModuleType

from slapkit.errors import InvalidValue
from slapkit.formats.data.registry import PART_FAMILIES, Plugin
from slapkit.patterns.predicates import Predicate


def plugins_from(sources: Sequence[str]) -> list[Plugin]:
    """Return the parts that some files or modules define."""
    _refuse_shared_helpers([Path(each).resolve() for each in sources if _is_file(each)])
    return list(dict.fromkeys(part for source in sources for part in _parts_in(source)))


def _is_file(source: str) -> bool:
    return source.lower().endswith(".py")


def _refuse_shared_helpers(files: list[Path]) -> None:
    """Python has only one module of each name, so a plug-in could silently get the wrong one."""
    for file in files:
        for name, helper in _helpers_of(file, file.parent, set()):
            others = [_module_in(other.parent, name) for other in files]
            others.append(getattr(sys.modules.get(name), "__file__", None))
            if other := next((each for each in others if each and each != helper), None):
                raise InvalidValue(
                    f"{helper} and {other} are both called {name}, and Python can import only one "
                    "of them: rename one"
                )


def _helpers_of(file: Path, folder: Path, seen: set[str]) -> Iterator[tuple[str, str]]:
    """Yield the name and the path of each module in a folder that a file imports, at any depth."""
    package = ".".join(file.parent.relative_to(folder).parts)
    with suppress(OSError, SyntaxError, ValueError):  # Importing it will say what is wrong.
        for imported in _imports_in(ast.parse(file.read_bytes()), package):
            for name in accumulate(imported.split("."), "{}.{}".format):
                if name not in seen and (helper := _module_in(folder, name)):
                    seen.add(name)
                    yield name, helper
                    yield from _helpers_of(Path(helper), folder, seen)


def _imports_in(code: ast.AST, package: str) -> Iterator[str]:
    """Yield the full name of each thing that some code imports."""
    for node in ast.walk(code):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            with suppress(ImportError):  # A relative import that goes above its package.
                module = util.resolve_name("." * node.level + (node.module or ""), package)
                yield from (f"{module}.{each.name}" for each in node.names)


def _module_in(folder: Path, name: str) -> str | None:
    *packages, module = name.split(".")
    spec = PathFinder.find_spec(module, [str(folder.joinpath(*packages))])
    return spec.origin if spec else None


@cache
def _parts_in(source: str) -> list[Plugin]:
    module, parts = _imported(source), []
    for name, value in vars(module).items():
        is_class = isinstance(value, type) and issubclass(value, PART_FAMILIES)
        if (is_class and not inspect.isabstract(value)) or isinstance(value, Predicate):
            home = (value if is_class else value.function).__module__
            if f"{home}.".startswith(f"{module.__name__}."):
                parts.append(value)
                if is_class and "<locals>" in value.__qualname__:
                    value.__qualname__ = name  # So that a worker process can find it.
    if not parts:
        raise InvalidValue(
            f"{source} defines no part: write a @predicate, or a subclass of Pattern, Penalty, "
            "Trigger or ChallengePolicy with its one required method"
        )
    return parts


def _imported(source: str) -> ModuleType:
    path = Path(source).resolve()
    is_file = _is_file(source)
    if not (path.is_file() if is_file else all(map(str.isidentifier, source.split(".")))):
        raise InvalidValue(f"{source}: there is no such Python file")
    sys.path.insert(0, str(path.parent))  # As for a script, its neighbours come first.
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
    loader = SourceFileLoader(name, str(path))  # Python would not choose it for RULES.PY.
    if name not in sys.modules and (
        spec := util.spec_from_file_location(name, path, loader=loader)
    ):
        sys.modules[name] = util.module_from_spec(spec)
        loader.exec_module(sys.modules[name])
    return sys.modules[name]

"""The public API is explicit, documented, and only ever grows.

After adding to it, run `python -m tests.compatibility.test_api` to extend the snapshot.
"""

import ast
import inspect
from enum import Enum
from importlib import import_module
from types import ModuleType

import attrs

import slapkit
from slapkit.cli import parser
from tests.compatibility import user_program
from tests.support.helpers import ROOT

SNAPSHOT = ROOT / "tests/compatibility/api.txt"
MODULES = [slapkit, import_module("slapkit.testing"), import_module("slapkit.apps.browser")]
MODULES += [m for name in slapkit.__all__ if isinstance(m := getattr(slapkit, name), ModuleType)]
PUBLIC = {f"{m.__name__}.{name}": getattr(m, name) for m in MODULES for name in m.__all__}
OPERATORS = {"__call__", "__or__", "__and__", "__invert__", "__add__", "__len__", "__getitem__"}


def signature(function):
    """Write a signature without its annotations, whose spelling differs between Pythons."""
    whole = inspect.signature(function)
    bare = []
    for parameter in whole.parameters.values():
        default = parameter.default
        if default is attrs.NOTHING or type(default).__module__.startswith("hypothesis"):
            default = ...
        bare.append(parameter.replace(annotation=parameter.empty, default=default))
    return str(whole.replace(parameters=bare, return_annotation=whole.empty))


def own_members(cls):
    ours = [base for base in cls.__mro__ if base.__module__.startswith("slapkit")]
    names = {name for base in ours for name in vars(base)}
    names |= {field.name for field in attrs.fields(cls)} if attrs.has(cls) else set()
    return sorted(name for name in names if name[0] != "_" or name in OPERATORS)


def lines_for(path, value):
    if isinstance(value, type) and issubclass(value, Enum):
        yield from (f"{path}.{member.name} = {member.value!r}" for member in value)
    elif isinstance(value, type) and issubclass(value, Exception):
        yield from (f"{path} is a {base.__name__}" for base in value.__mro__[1:-2])
    elif inspect.isfunction(value) or _is_built_by_users(value):
        yield path + signature(value)
    else:
        yield path
    if isinstance(value, type):
        for name in own_members(value):
            member = getattr(value, name, None)
            if not isinstance(member, value):
                is_method = inspect.isfunction(member) or inspect.ismethod(member)
                yield f"{path}.{name}{signature(member) if is_method else ''}"


def _is_built_by_users(value):
    if value in (slapkit.bots.Bot, slapkit.Game, slapkit.Log, slapkit.Report, slapkit.View):
        return False
    return isinstance(value, type) and (attrs.has(value) or "__init__" in vars(value))


def command_lines():
    (commands,) = parser()._subparsers._group_actions
    for name, command in commands.choices.items():
        for action in command._actions:
            yield f"$ slapkit {name} {' '.join(action.option_strings) or action.metavar}"


def current_api():
    lines = {line for path, value in PUBLIC.items() for line in lines_for(path, value)}
    return lines | set(command_lines())


def snapshot():
    return set(SNAPSHOT.read_text(encoding="utf-8").splitlines())


def parameters(line):
    """Return the positional and the keyword-only parameters of a line, as they are written."""
    arguments = ast.parse(f"def f{line[line.index('(') :]}: ...").body[0].args
    positional = [each.arg for each in arguments.posonlyargs + arguments.args]
    defaults = [None] * (len(positional) - len(arguments.defaults)) + arguments.defaults
    keywords = zip([each.arg for each in arguments.kwonlyargs], arguments.kw_defaults, strict=True)
    return [
        [(name, default and ast.unparse(default)) for name, default in pairs]
        for pairs in (zip(positional, defaults, strict=True), keywords)
    ]


def widens(new, old):
    """Whether a signature only adds optional parameters to another."""
    if "(" not in old or new.partition("(")[:2] != old.partition("(")[:2]:
        return False
    (positional, keywords), (old_positional, old_keywords) = parameters(new), parameters(old)
    added = {*positional, *keywords} - {*old_positional, *old_keywords}
    kept = positional[: len(old_positional)] == old_positional and {*old_keywords} <= {*keywords}
    return kept and all(default for _, default in added)


def broken_promises():
    current = current_api()
    return {old for old in snapshot() - current if not any(widens(new, old) for new in current)}


def test_only_optional_parameters_widen_a_signature():
    assert widens("f(a, b=1, *, c=2, d=3)", "f(a, *, c=2)")
    for new in ("f(a, b, *, c=2)", "f(b=1, a=1, *, c=2)", "f(a, *, c=3)", "f(a)", "g(a, *, c=2)"):
        assert not widens(new, "f(a, *, c=2)")


def test_nothing_in_the_snapshot_has_been_removed_or_changed():
    assert sorted(broken_promises()) == []


def test_everything_public_is_in_the_snapshot():
    assert sorted(current_api() - snapshot()) == [], "run python -m tests.compatibility.test_api"


def test_every_public_name_has_a_docstring():
    for path, value in PUBLIC.items():
        if inspect.isclass(value) or inspect.isfunction(value):
            assert value.__doc__, path


def test_the_users_program_runs_and_uses_every_public_name(tmp_path):
    user_program.main(tmp_path)
    nodes = list(ast.walk(ast.parse(inspect.getsource(user_program))))
    used = {node.id for node in nodes if isinstance(node, ast.Name)}
    used |= {node.attr for node in nodes if isinstance(node, ast.Attribute)}
    assert [path for path in PUBLIC if path.rpartition(".")[2] not in used] == []


if __name__ == "__main__":
    lines = sorted(broken_promises() | current_api())
    SNAPSHOT.write_text("\n".join(lines) + "\n", encoding="utf-8")

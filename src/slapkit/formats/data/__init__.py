"""Turning values into JSON-ready data, and reading them back."""

import json
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar, overload

from typing_extensions import TypeForm

from slapkit._support.checks import shown
from slapkit._support.frozen import remembered
from slapkit._support.part import Part
from slapkit.effects import Effect
from slapkit.errors import InvalidType, InvalidValue, RulesError, restated
from slapkit.events import Event
from slapkit.formats.data.decode import structurer
from slapkit.formats.data.decode_basic_types import check_nesting
from slapkit.formats.data.encode import unstructure
from slapkit.formats.data.errors import Problem
from slapkit.formats.data.registry import PART_FAMILIES, Plugin, as_plugins, plugins_in
from slapkit.rules import Rules
from slapkit.view import View

T = TypeVar("T")


def to_data(value: object) -> Any:
    """Return a card, action, event, view, state, rules or part as data that `json.dumps` takes.

    A tuple or list of them works too. A `Game` is refused, because it holds the hidden cards: send
    each player their view, or store the game with `dumps`.

    >>> from slapkit import Slap
    >>> to_data(Slap(1, seen=4))
    {'kind': 'slap', 'seat': 1, 'seen': 4}

    Raises:
        RulesError: If `from_data` could not build one of your plug-ins again from the data.
    """
    holds_rules = list(_rules_in(value))
    try:
        data = unstructure(value)
        for rules in holds_rules:
            _check_storable(rules)
    except Problem as problem:
        raise (RulesError if holds_rules else InvalidValue)(f"not storable: {problem}") from None
    return data


@overload
def from_data(data: object, type: type[T], *, plugins: Iterable[Plugin] = ()) -> T: ...
@overload
def from_data(data: object, type: TypeForm[T], *, plugins: Iterable[Plugin] = ()) -> T: ...
def from_data(data: object, type: Any, *, plugins: Iterable[Plugin] = ()) -> Any:
    """Build a value of a given type from plain data.

    The data is checked strictly: an unknown key, or `"2"` for a number, is an error. As other tools
    write them, `2.0` is read as a whole number, and null stands for an optional key that is absent.

    `News`, a `View` and events are what clients read, and a client may be older than its server. So
    unknown keys are skipped there, and so are unknown kinds in a list of events. A plug-in that was
    not passed becomes a part that does nothing.

    >>> from slapkit import Action
    >>> from_data({"kind": "slap", "seat": 1}, Action)
    Slap(seat=1, seen=None)

    Args:
        data: What `to_data` gave, or anything that a client sent.
        type: What is expected, such as `View` or `tuple[Event, ...]`. `Action` and `Event` accept
            any of their kinds. But a player must not send `Join`, `CallTime`, `Cooldown` or
            `Blunder`, so to read one of those, pass its own class.
        plugins: Your own parts that the data may name.

    Raises:
        InvalidValue: If the data is malformed. For rules and parts it is a `RulesError`.
    """
    if not isinstance(type, Hashable):
        raise InvalidType(f"the type comes second, as in from_data(data, View), not {shown(type)}")
    reader = structurer(as_plugins(plugins), is_for_clients(type))
    try:
        check_nesting(data)
        return reader.structure(data, type)
    except Problem as problem:
        of_rules = any(base in (Rules, Part) for base in getattr(type, "__mro__", ()))
        raise restated(problem, RulesError if of_rules else InvalidValue) from problem.__cause__


def is_for_clients(kind: object) -> bool:
    """Whether clients read this type, so that it must tolerate what a later release adds."""
    return kind in (View, Event, tuple[Event, ...]) or hasattr(kind, "_is_for_clients")


def _rules_in(value: object) -> Iterator[Rules | Part]:
    if isinstance(value, Rules | Part):
        yield value
    elif isinstance(value, View):
        yield value.rules
    elif isinstance(value, tuple | list | set | frozenset | Mapping):
        for item in value.values() if isinstance(value, Mapping) else value:
            yield from _rules_in(item)


@remembered
def _check_storable(value: object) -> None:
    """Write and read back any plug-ins now, so a faulty one fails on saving, not on loading."""
    if not (plugins := plugins_in(value)):
        return
    for plugin in plugins:
        if not (isinstance(plugin.kind, str) and plugin.kind.replace("-", "_").isidentifier()):
            raise Problem(
                f"the kind {shown(plugin.kind)}: use a name made of letters, digits and _"
            )
    kind = next((family for family in (*PART_FAMILIES, Effect) if isinstance(value, family)), Rules)
    names = ", ".join(plugin.kind for plugin in plugins)
    advice = (
        "Make each plug-in an @attrs.frozen class with annotated fields, and a kind that no other "
        "part of these rules has"
    )
    try:
        again = from_data(json.loads(json.dumps(unstructure(value))), kind, plugins=plugins)
    except RulesError as error:
        raise Problem(f"the plug-ins ({names}) would not load: {error}. {advice}") from None
    if again != value:
        raise Problem(f"the plug-ins ({names}) would not come back equal. {advice}")


def rules_needing(data: object, kinds: Sequence[str], plugins: Iterable[Plugin]) -> Rules:
    """Read stored rules, in which just these kinds are plug-ins, and all others are built in."""
    needed = [plugin for plugin in as_plugins(plugins) if plugin.kind in kinds]
    data = data | {"plugins": list(kinds)} if isinstance(data, dict) else data
    return from_data(data, Rules, plugins=needed)

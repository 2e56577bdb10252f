"""The Python that builds some rules. Every value is written by `repr`, so text stays text."""

import io
import tokenize

import tomli

import slapkit
from slapkit import Pattern, Rules, challenges, effects, patterns, penalties, triggers

WIDTH = 79
ADDS_TO = {"add_patterns": "pattern", "drop_patterns": "pattern", "add_triggers": "triggers"}
MODULES = (challenges, effects, patterns, triggers, slapkit, penalties)


def python_for(rules: Rules) -> str:
    brief = tomli.loads(slapkit.dumps_rules(rules))
    extends = brief.pop("extends", None)
    keys = [ADDS_TO.get(key, key) for key in brief]
    values = {key: brief[key] if key == "pack" else getattr(rules, key) for key in keys}
    arguments = "".join(f"    {_argument(key, value)},\n" for key, value in values.items())
    if extends is None:
        call = f"Rules(\n{arguments})"
    else:
        call = _preset(extends) + (f".evolve(\n{arguments})" if arguments else "")
    return f"{_imports(call)}\nrules = {call}\n"


def _preset(extends: str | dict[str, object]) -> str:
    options = {"kind": extends} if isinstance(extends, str) else dict(extends)
    name = options.pop("kind")
    return f"presets.{name}({', '.join(f'{key}={value}' for key, value in options.items())})"


def _argument(key: str, value: object) -> str:
    if isinstance(value, tuple):
        return f"{key}=[\n" + "".join(f"        {item!r},\n" for item in value) + "    ]"
    if isinstance(value, Pattern) and len(f"    {key}={value!r},") > WIDTH:
        return f"{key}=" + "\n    | ".join(map(repr, value.parts))
    return f"{key}={value!r}"


def _imports(code: str) -> str:
    tokens = tokenize.generate_tokens(io.StringIO(code).readline)
    words = {token.string for token in tokens if token.type == tokenize.NAME}
    wanted = {word for word in words if word[0].isupper() or word == "presets"}
    lines = []
    for module in MODULES:
        if names := wanted.intersection(module.__all__):
            lines.append(f"from {module.__name__} import {', '.join(sorted(names))}\n")
            wanted -= names
    return "".join(sorted(lines))

"""TOML laid out as people type rules: a line for each setting, in the order given.

`tomli_w` writes the keys and values. Its own layout makes a section of every part, which moves
`extends` to the end of a file and scatters each trigger.
"""

from typing import Any

import tomli_w

_WIDTH = 100


def as_toml(table: dict[str, Any]) -> str:
    """Write a table. A list that is too long for its line gets a line for each item."""
    lines = []
    for key, value in table.items():
        line = _setting(key, value)
        if isinstance(value, list) and len(line) > _WIDTH:
            lines += [f"{_key(key)} = [", *(f"    {_value(item)}," for item in value), "]"]
        else:
            lines.append(line)
    return "".join(f"{line}\n" for line in lines)


def _setting(key: str, value: object) -> str:
    return f"{_key(key)} = {_value(value)}"


def _key(key: str) -> str:
    return tomli_w.dumps({key: 0}).removesuffix(" = 0\n")


def _value(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_value, value))}]"
    if isinstance(value, dict):
        return f"{{ {', '.join(_setting(*pair) for pair in value.items())} }}"
    return tomli_w.dumps({"_": value}).removeprefix("_ = ").removesuffix("\n")

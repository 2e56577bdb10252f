"""What a reader can start from: the presets, and the cookbook's entries that are rules files."""

import re
from pathlib import Path
from typing import Any

from slapkit import Rules, dumps_rules, json_schema, presets

COOKBOOK = Path(__file__).parent.parent / "games/cookbook.md"
ENTRY = re.compile(r"^### (?P<title>.+)\n\n(?P<about>.+)\n\n```toml\n(?P<toml>[^`]+)```", re.M)


def starts() -> dict[str, Any]:
    schema = json_schema(Rules)
    abouts = {
        each["properties"]["kind"]["const"]: each["description"]
        for each in schema["$defs"].values()
        if "properties" in each
    }
    ready_made = [
        {"title": preset().name, "about": abouts[name], "toml": dumps_rules(preset())}
        for name, preset in presets.ALL.items()
    ]
    _, *sections = re.split(r"(?m)^## ", COOKBOOK.read_text(encoding="utf-8"))
    recipes = {
        f"Cookbook: {section.splitlines()[0]}": [e.groupdict() for e in ENTRY.finditer(section)]
        for section in sections
    }
    return {
        "schema": schema,
        "presets": {name: preset().name for name, preset in presets.ALL.items()},
        "groups": {"Presets": ready_made} | recipes,
    }

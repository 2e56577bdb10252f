"""What a reader can start from: a preset, a whole game from the cookbook, or a link to either."""

from typing import Any

from docs.playground import mixing
from docs.playground.cookbook import entries
from docs.playground.drafts import rewritten
from slapkit import InvalidValue, Rules, dumps_rules, json_schema, presets


def starts() -> dict[str, Any]:
    schema = json_schema(Rules)
    for key, default in schema["else"]["properties"].items():  # Those that apply with no preset.
        schema["properties"][key] |= default
    abouts = {
        each["properties"]["kind"]["const"]: each["description"]
        for each in schema["$defs"].values()
        if "kind" in each.get("properties", ())
    }
    ready_made = [
        {"title": preset().name, "about": abouts[name], "toml": dumps_rules(preset())}
        for name, preset in presets.ALL.items()
    ]
    whole_games = [
        {"title": entry.title, "about": entry.about, "toml": entry.code}
        for entry in entries().values()
        if entry.is_whole_game
    ]
    sections: dict[str, list[dict[str, str]]] = {}
    for anchor, rule in mixing.house_rules().items():
        box = {"anchor": anchor, "title": rule.entry.title, "about": rule.entry.about}
        if rule.settings.keys() & {"blunder", "joining"}:
            box["about"] += " This needs a program of your own: the playground cannot do it."
        sections.setdefault(rule.entry.section, []).append(box)
    return {
        "schema": schema,
        "presets": {name: preset().name for name, preset in presets.ALL.items()},
        "groups": {"Games": ready_made, "Games from the cookbook": whole_games},
        "house_rules": sections,
    }


def linked(game: str | None = None, cookbook: str | None = None) -> dict[str, str | None]:
    """Return the rules for a link that names a preset, entries of the cookbook, or both."""
    anchors = cookbook.split(",") if cookbook else []
    if len(anchors) == 1 and (entry := entries().get(anchors[0])) and entry.is_whole_game:
        return {"toml": entry.code}
    if unknown := [anchor for anchor in anchors if anchor not in mixing.house_rules()]:
        raise InvalidValue(f"the cookbook has no rule {unknown[0][:60]!r} that can be played here")
    game = game or (entries()[anchors[0]].games[0] if anchors else "ers")
    if game not in presets.ALL:
        raise InvalidValue(f"there is no game called {game[:60]!r}")
    rules = preset = presets.ALL[game]()
    notes = []
    for anchor in dict.fromkeys(anchors):
        boxes = mixing.Boxes(rules, game)
        rules = boxes.changed(anchor, on=True)
        notes.append(boxes.replaced_by(anchor))
    if rules != preset:
        added = entries()[anchors[0]].title if len(anchors) == 1 else "house rules"
        rules = rules.evolve(name=f"{preset.name}: {added}")
    toml = rewritten(dumps_rules(preset), rules)  # The boxes go by `extends`, so it must stay.
    return {"toml": toml, "origin": game, "notice": " ".join(filter(None, notes))}

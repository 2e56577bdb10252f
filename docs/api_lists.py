"""Lists the public names for the API pages, from each module's `__all__`.

| A line of a page | Becomes |
|---|---|
| `<!-- api: slapkit from game actions -->` | The module's entries that those submodules define |
| `<!-- api: slapkit.patterns -->` | The rest of them, and links to names that it only passes on |
| `<!-- index: slapkit.events -->` | A link to each of the module's names |
"""

import re
from functools import cache
from pathlib import Path

import griffe

MARKER = re.compile(r"^<!-- (api|index): ([\w.]+)(?: from (.+))? -->$", re.MULTILINE)


@cache
def package() -> griffe.Module:
    return griffe.load("slapkit", search_paths=[Path(__file__).parent.parent / "src"])


def exported(module: griffe.Module) -> dict[str, griffe.Object]:
    """Return what each name in a module's `__all__` stands for, in the order of the source."""
    members = [module.members[name] for name in map(str, module.exports or ())]
    found = {each.name: each.final_target if each.is_alias else each for each in members}
    names = [name for name in found if not found[name].is_module]
    names.sort(key=lambda name: (not found[name].module.path.endswith("base"), _place(found[name])))
    return {name: found[name] for name in names}


def _place(obj: griffe.Object) -> tuple[str, int]:
    return obj.module.path, obj.lineno


@cache
def homes() -> dict[str, str]:
    """Map the path at which each public object is defined to the path of its one entry."""
    pages = "".join(page.read_text("utf-8") for page in Path(__file__).parent.glob("*/*.md"))
    found = {}
    for module in sorted({module for _, module, _ in MARKER.findall(pages)}):
        for name, obj in exported(module_at(module)).items():
            if obj.path.startswith(f"{module}.") or obj.path not in found:
                found[obj.path] = f"{module}.{name}"
    return found


def module_at(path: str) -> griffe.Module:
    return package().modules_collection[path]


def links(objects: dict[str, griffe.Object]) -> str:
    return ", ".join(f"[`{name}`][{homes()[objects[name].path]}]" for name in sorted(objects))


def fill_in(markdown: str) -> str:
    listed = set()

    def entries(marker: re.Match) -> str:
        what, module, sources = marker.groups()
        objects = exported(module_at(module))
        if what == "index":
            return links(objects)
        elsewhere = {n: obj for n, obj in objects.items() if homes()[obj.path] != f"{module}.{n}"}
        blocks = [f"Also in `{module}`: {links(elsewhere)}."] if elsewhere and not sources else []
        for prefix in [f"{module}.{each}." for each in sources.split()] if sources else [""]:
            for name, obj in objects.items():
                if obj.path.startswith(prefix) and name not in elsewhere and obj.path not in listed:
                    listed.add(obj.path)
                    blocks.append(f"::: {module}.{name}")
        return "\n\n".join(blocks)

    return MARKER.sub(entries, markdown)

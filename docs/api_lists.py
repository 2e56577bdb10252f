"""Shares the public names out among the API pages, from each module's `__all__`.

| A line of a page | Becomes |
|---|---|
| `<!-- api: slapkit.Game -->` | The entry of that name |
| `<!-- api: slapkit.formats -->` | The entries of the public names that this module defines |
| `<!-- index: slapkit.events -->` | A link to each name that this module exports |
| `<!-- names: slapkit.card -->` | A link to each name in `slapkit` that this module defines |

A name goes to the `api:` line that fits it most closely, so `<!-- api: slapkit -->` takes whatever
no other line does. A line may list several names and modules. A `names:` line leaves out the names
that its page already links to.
"""

import re
from functools import cache
from pathlib import Path

import griffe

MARKER = re.compile(r"^<!-- (api|index|names): (.+) -->$", re.MULTILINE)
NEED_AN_EXTRA = ("rl", "testing")
ALSO_PUBLIC = (*NEED_AN_EXTRA, "apps.browser")  # They are not in `slapkit.__all__`.


@cache
def package() -> griffe.Module:
    return griffe.load("slapkit", search_paths=[Path(__file__).parent.parent / "src"])


def object_at(path: str) -> griffe.Object:
    return package().modules_collection[path]


def public_modules() -> list[griffe.Module]:
    names = {*map(str, package().exports), *ALSO_PUBLIC} - {"limits"}  # It has a written page.
    members = [package()[name] for name in sorted(names)]
    return [package(), *(each for each in members if not each.is_alias and each.is_module)]


def exported(module: griffe.Module) -> dict[str, griffe.Object]:
    """Return what each name in a module's `__all__` stands for."""
    members = [module.members[name] for name in map(str, module.exports)]
    found = {each.name: each.final_target if each.is_alias else each for each in members}
    return {name: obj for name, obj in found.items() if not obj.is_module}


@cache
def homes() -> dict[str, str]:
    """Map the path at which each public object is defined to the path of its one entry."""
    found = {}
    for module in public_modules():
        for name, obj in exported(module).items():
            if obj.path.startswith(f"{module.path}.") or obj.path not in found:
                found[obj.path] = f"{module.path}.{name}"
    return found


@cache
def shares() -> dict[str, list[str]]:
    """Map each name or module in an `api:` line to the entries that it gets, in source order."""
    pages = "".join(page.read_text("utf-8") for page in Path(__file__).parent.rglob("*.md"))
    lines = [paths for what, paths in MARKER.findall(pages) if what == "api"]
    found = {path: [] for line in lines for path in line.split()}
    for defined, home in sorted(homes().items(), key=lambda pair: source_order(pair[0])):
        modules = [path for path in found if defined.startswith(f"{path}.")]
        found[home if home in found else max(modules, key=len)].append(home)
    return found


def source_order(path: str) -> tuple[bool, str, int]:
    obj = object_at(path)
    return obj.module.name != "base", obj.module.path, obj.lineno


def links(objects: dict[str, griffe.Object]) -> str:
    names = sorted(objects, key=str.casefold)
    return ", ".join(f"[`{name}`][{homes()[objects[name].path]}]" for name in names)


def fill_in(markdown: str) -> str:
    def expand(marker: re.Match) -> str:
        what, paths = marker.groups()
        if what == "index":
            return links(exported(object_at(paths)))
        if what == "names":
            modules = tuple(f"{path}." for path in paths.split())
            found = {n: o for n, o in exported(package()).items() if o.path.startswith(modules)}
            return links({n: o for n, o in found.items() if f"[`{n}`]" not in markdown})
        return "\n\n".join(f"::: {entry}" for path in paths.split() for entry in shares()[path])

    return MARKER.sub(expand, markdown)

"""Packs what the playground needs from outside its folder. The site's build calls `pack`."""

import io
import re
import tomllib
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from slapkit.apps.browser import PAGE

ROOT = Path(__file__).parent.parent
PACKED = ROOT / "docs/playground/packed"
FROM_THE_ROOT = ("docs/playground/*.py", "docs/games/cookbook.md")


def pack(folder: Path = PACKED) -> None:
    folder.mkdir(exist_ok=True)
    files = {path.name: path.read_bytes() for path in PAGE.glob("table.*")}
    for name, content in (files | {"python.zip": archive()}).items():
        # A server that watches the folder would build again after every write.
        if not (path := folder / name).exists() or path.read_bytes() != content:
            path.write_bytes(content)


def archive() -> bytes:
    """Zip all that Python imports in the browser. The same files give the same bytes."""
    with ZipFile(buffer := io.BytesIO(), "w") as zipped:
        for name, path in sorted([*own_files(), *dependencies()]):
            zipped.writestr(ZipInfo(name), path.read_bytes(), ZIP_DEFLATED)
    return buffer.getvalue()


def own_files() -> Iterator[tuple[str, Path]]:
    for base, patterns in ((ROOT / "src", ["slapkit/**/*.py"]), (ROOT, FROM_THE_ROOT)):
        for pattern in patterns:
            yield from ((path.relative_to(base).as_posix(), path) for path in base.glob(pattern))


def dependencies() -> Iterator[tuple[str, Path]]:
    """Yield the code and the licences of slapkit's requirements, which are all pure Python."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    for requirement in project["dependencies"]:
        for file in metadata.files(re.match(r"[\w-]+", requirement)[0]):
            if file.suffix == ".py" or file.name.startswith("LICENSE"):
                yield file.as_posix(), file.locate()

"""Runs mypy, with its default settings, on each page's examples as a reader would paste them."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.helpers import ROOT
from tests.support.pages import blocks_in, examples_in


def programs():
    """Yield a file's name and its code. Each block is on the line that it has in its page."""
    for page in [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]:
        name = "_".join(page.relative_to(ROOT).with_suffix("").parts).replace("-", "_")
        blocks = [
            b for b in examples_in(blocks_in(page.read_text("utf-8"))) if "python" in b.classes
        ]
        code = ""
        for block in blocks:
            if block.title:
                yield f"{name}_{block.title}", block.code
            else:
                code += "\n" * (block.line - 1 - code.count("\n")) + block.code
        if code:
            yield f"{name}.py", code


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        for name, code in programs():
            Path(folder, name).write_text(code, encoding="utf-8")
        sys.exit(subprocess.run([sys.executable, "-m", "mypy", "."], cwd=folder).returncode)

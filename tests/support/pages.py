"""Runs a page's code blocks as a reader would. docs/contributing/manual.md gives the rules."""

import doctest
import os
import re
import shlex
import subprocess
import sys
import textwrap
from functools import cache
from importlib import metadata
from unittest import mock

import attrs
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import slapkit
from tests.support.helpers import ROOT

FENCE = re.compile(r"^( *)(`{3,})(.*)\n((?s:.*?))^\1\2$", re.MULTILINE)
END_OF_BLOCK = "<end of block>"
EXTRAS = re.compile(r"\bextras?\s+((?:`[\w-]+`(?:,|\s|and\b)*)+)")


@attrs.define
class Block:
    classes: list[str]
    code: str
    title: str | None = None
    line: int = 0
    shown: str = ""


def blocks_in(markdown):
    for fence in FENCE.finditer(markdown):
        title = re.search(r'title="(.+?)"', fence[3])
        yield Block(
            classes=re.findall(r"[\w-]+", re.sub(r'\w+=".*?"', "", fence[3])),
            code=textwrap.dedent(fence[4]),
            title=title and title[1],
            line=markdown.count("\n", 0, fence.start(4)) + 1,
        )


def extras_named_in(markdown):
    """Return the extras that a page names, in the words "the extra `a`" or "extras `a` and `b`"."""
    return {name for names in EXTRAS.findall(markdown) for name in re.findall("`(.+?)`", names)}


def examples_in(blocks):
    """Return the blocks that can be run or saved, each with the output that is shown after it."""
    examples = []
    for block in blocks:
        prompts = re.search(r"^(>>>|\$) ", block.code, re.MULTILINE)
        assert "output" in block.classes or not prompts, f"line {block.line}: leave out the prompts"
        if "output" in block.classes:
            assert examples, f"line {block.line}: the output of nothing"
            examples[-1].shown += block.code
        else:
            examples.append(block)
    return [block for block in examples if "no-run" not in block.classes]


@cache
def modules_outside(extras):
    """List the installed modules that `pip install "slapkit[extras]"` would not bring."""
    needed, queue = set(), [("slapkit", extra) for extra in ("", *extras)]
    for name, extra in queue:
        needed.add(name)
        for each in map(Requirement, requirements_of(name)):
            if not each.marker or each.marker.evaluate({"extra": extra}):
                more = [(canonicalize_name(each.name), its) for its in ("", *each.extras)]
                queue += [pair for pair in more if pair not in queue]
    return [
        module
        for module, packages in installed_modules().items()
        if needed.isdisjoint(map(canonicalize_name, packages))
    ]


def requirements_of(name):
    return next((each.requires or () for each in metadata.distributions(name=name)), ())


installed_modules = cache(metadata.packages_distributions)


def only_extras(extras):
    """While this is entered, a Python that starts can import only what those extras install."""
    path = str(ROOT / "tests/support/bare_install")
    hidden = " ".join(modules_outside(frozenset(extras)))
    return mock.patch.dict(os.environ, HIDDEN_MODULES=hidden, PYTHONPATH=path)


def python(folder, *arguments):
    """Run Python in a folder, and return its exit status and all that it printed."""
    path = os.pathsep.join(filter(None, [str(ROOT), os.environ.get("PYTHONPATH")]))
    done = subprocess.run(
        [sys.executable, "-u", *arguments],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": path, "PYTHONUTF8": "1"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        timeout=300,
    )
    return done.returncode, done.stdout


def run_file(folder, name, code):
    (folder / name).write_text(code, encoding="utf-8")
    status, printed = python(folder, name)
    assert status == 0, f"{name} failed:\n{printed}"
    return printed


def run_commands(folder, commands):
    printed = ""
    for line in commands.splitlines():
        program, *arguments = shlex.split(line, comments=True)
        printed += python(folder, *([] if program == "python" else ["-m", program]), *arguments)[1]
    return printed


def compare(block, printed):
    flags = doctest.ELLIPSIS | doctest.DONT_ACCEPT_TRUE_FOR_1
    same = doctest.OutputChecker().check_output(block.shown, printed, flags)
    assert same, f"line {block.line}: the page shows\n{block.shown}\nbut it printed\n{printed}"


def run_pasted(folder, blocks):
    """Run blocks as one file, in which each is on the line that it has in the page."""
    code = ""
    for block in blocks:
        code += "\n" * (block.line - 1 - code.count("\n")) + block.code
        code += f"print(end={END_OF_BLOCK!r})\n"
    printed = run_file(folder, "page.py", code).split(END_OF_BLOCK)
    for block, part in zip(blocks, printed[:-1], strict=True):
        compare(block, part)


def check(blocks, folder, run_pasted=run_pasted):
    """Save a page's files in an empty folder, and run its Python and then its commands there."""
    examples = examples_in(blocks)
    for block in examples:
        if block.title:
            (folder / block.title).write_text(block.code, encoding="utf-8")
    if pasted := [block for block in examples if "python" in block.classes and not block.title]:
        run_pasted(folder, pasted)
    for block in examples:
        if block.title and "python" in block.classes:
            compare(block, run_file(folder, block.title, block.code))
        elif block.title and "toml" in block.classes and "needs-plugins" not in block.classes:
            slapkit.load_rules(folder / block.title)
        elif block.shown and "sh" in block.classes:
            compare(block, run_commands(folder, block.code))
        else:
            assert block in pasted or not block.shown, (
                f"line {block.line}: nothing checks its output"
            )


def check_twice(markdown, folder):
    """Check a page, and check it again among any files that its examples have left."""
    blocks = list(blocks_in(markdown))
    check(blocks, folder)
    written_by_the_reader = {"page.py", "__pycache__", *(block.title for block in blocks)}
    if {path.name for path in folder.iterdir()} - written_by_the_reader:
        try:
            check(blocks_in(markdown), folder)
        except AssertionError as error:
            raise AssertionError(f"when run a second time in one folder, {error}") from None

"""Runs the examples in the README, the docs and the docstrings as tests."""

import doctest
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import HealthCheck, settings
from sybil import Sybil
from sybil.parsers import markdown, rest
from sybil.parsers.markdown.lexers import FencedCodeBlockLexer

import slapkit

# Seeded, so that a run's result depends on the code alone.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


class PyconParser(markdown.PythonCodeBlockParser):
    codeblock_parser_class = staticmethod(lambda _, run: markdown.CodeBlockParser("pycon", run))


def run_commands(example):
    for command, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n|\n)*)", example.parsed, re.MULTILINE):
        output = subprocess.run(
            [sys.executable, "-X", "utf8", "-m", *shlex.split(command.removeprefix("python -m"))],
            env=os.environ | {"PYTHONPATH": str(Path(__file__).parent)},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        ).stdout
        if not doctest.OutputChecker().check_output(shown, output, doctest.ELLIPSIS):
            return f"{command} printed:\n{output}"
    return None


def rules_files(document):
    lexer = FencedCodeBlockLexer(language=".+")
    for region in lexer(document):
        if title := re.fullmatch(r'toml title="(.+)"', region.lexemes["language"]):
            region.parsed, region.evaluator = (Path(title[1]), region.lexemes["source"]), load_file
            yield region


def load_file(example):
    path, content = example.parsed
    path.write_text(content, encoding="utf-8")
    slapkit.load_rules(path)


def enter_empty_folder(namespace):
    namespace.update(__name__="__main__", _home=Path.cwd(), _folder=TemporaryDirectory())
    os.chdir(namespace["_folder"].name)


def leave_folder(namespace):
    os.chdir(namespace["_home"])
    namespace["_folder"].cleanup()


pages = Sybil(
    parsers=[
        markdown.PythonCodeBlockParser(doctest_optionflags=doctest.ELLIPSIS),
        PyconParser(doctest_optionflags=doctest.ELLIPSIS),
        markdown.CodeBlockParser("console", run_commands),
        rules_files,
    ],
    patterns=["*.md"],
    setup=enter_empty_folder,
    teardown=leave_folder,
)
docstrings = Sybil(parsers=[rest.DocTestParser()], patterns=["src/**/*.py"])
pytest_collect_file = (pages + docstrings).pytest()

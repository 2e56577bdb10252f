"""The examples in docstrings run, each docstring on its own, with its module's names."""

import ast
import doctest
from importlib import import_module

import pytest

from tests.support.helpers import ROOT

SOURCES = {path: path.read_text(encoding="utf-8") for path in sorted(ROOT.glob("src/**/*.py"))}


def doctests():
    for path, source in SOURCES.items():
        module = ".".join(path.relative_to(ROOT / "src").with_suffix("").parts)
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Constant) and ">>> " in str(node.value):
                yield doctest.DocTestParser().get_doctest(
                    node.value, {}, module.removesuffix(".__init__"), str(path), node.lineno - 1
                )


DOCTESTS = list(doctests())


def as_case(test):
    marks = [pytest.mark.extras] if test.name.startswith("slapkit.rl") else []
    return pytest.param(test, id=f"{test.name}:{test.lineno + 1}", marks=marks)


@pytest.mark.parametrize("test", [as_case(test) for test in DOCTESTS])
def test_a_docstring_gives_what_it_shows(test, tmp_path, monkeypatch):
    if test.name.startswith("slapkit.rl"):
        pytest.importorskip("pettingzoo")
    monkeypatch.chdir(tmp_path)
    test.globs.update(vars(import_module(test.name)))
    assert doctest.DocTestRunner(verbose=False).run(test) == (0, len(test.examples))


def test_every_prompt_in_the_source_is_run():
    prompts = sum(source.count(">>> ") for source in SOURCES.values())
    assert sum(len(test.examples) for test in DOCTESTS) == prompts >= 99

"""No module leads back to itself, even by an import for types only or inside a function."""

import ast
from graphlib import CycleError, TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

import slapkit
from tests.compatibility.test_api import PUBLIC
from tests.support import pages
from tests.support.helpers import ROOT


def imports_within(package):
    """Map each module of the package in a folder to those of the package that it imports."""
    paths = {
        ".".join(path.relative_to(package.parent).with_suffix("").parts): path
        for path in package.rglob("*.py")
    }
    modules = {name.removesuffix(".__init__") for name in paths}
    graph = {}
    for name, path in paths.items():
        found = set()
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                found |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                source = "." * node.level + (node.module or "")
                source = resolve_name(source, name.rpartition(".")[0])
                for alias in node.names:
                    found.add(inner if (inner := f"{source}.{alias.name}") in modules else source)
        graph[name.removesuffix(".__init__")] = found & modules
    return graph


def test_there_is_no_import_circle():
    graph = imports_within(Path(slapkit.__file__).parent)
    order = list(TopologicalSorter(graph).static_order())
    assert order.index("slapkit.state") < order.index("slapkit.game") < order.index("slapkit")


@pytest.mark.parametrize(
    "back",
    [
        "if TYPE_CHECKING:\n    from toy.a import A",
        "def f():\n    import toy.a",
        "def f():\n    from . import a",
    ],
)
def test_a_circle_is_found_wherever_it_hides(back, tmp_path):
    (package := tmp_path / "toy").mkdir()
    (package / "a.py").write_text("from toy import b", encoding="utf-8")
    (package / "b.py").write_text(back, encoding="utf-8")
    with pytest.raises(CycleError):
        TopologicalSorter(imports_within(package)).prepare()


@pytest.mark.parametrize("extra", ["rl", "testing"])
def test_a_module_that_needs_an_extra_names_it(extra, tmp_path):
    with pages.only_extras([]):
        status, printed = pages.python(tmp_path, "-c", f"import slapkit.{extra}")
    assert status == 1
    assert printed.endswith(f"install slapkit with the extra `{extra}`\n")


def test_the_playground_and_the_examples_import_only_public_names():
    public = set(PUBLIC)
    public |= {f"slapkit.rl.{name}" for name in ("Choice", "as_bot", "observe", "parallel_env")}
    imported = {
        f"{node.module}.{alias.name}"
        for path in (*ROOT.glob("docs/playground/*.py"), *ROOT.glob("examples/**/*.py"))
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("slapkit")
        for alias in node.names
    }
    assert "slapkit.Host" in imported
    assert imported - public == set()

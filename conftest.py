"""Runs each page of the manual, and the README, as a test, with only the extras that it names."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import HealthCheck, settings

from tests.support import pages

# Seeded, so that a run's result depends on the code alone.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


# The tests start hundreds of Pythons, and each would otherwise compile slapkit again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    return min(os.cpu_count() or 1, 8) + 1  # One more, as some tests mostly wait.


class Page(pytest.File):
    def collect(self):
        yield Examples.from_parent(self, name="examples")


class Examples(pytest.Item):
    def runtest(self):
        markdown = self.path.read_text(encoding="utf-8")
        if "rl" in (extras := pages.extras_named_in(markdown)):
            pytest.importorskip("pettingzoo")
        with TemporaryDirectory() as folder, pages.only_extras(extras):
            pages.check_twice(markdown, Path(folder))

    def repr_failure(self, excinfo):
        return str(excinfo.value)

    def reportinfo(self):
        return self.path, 0, self.parent.nodeid


def pytest_collect_file(file_path, parent):
    return Page.from_parent(parent, path=file_path) if file_path.suffix == ".md" else None

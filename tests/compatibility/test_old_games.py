import pytest

from tests.compatibility.old_games import digest
from tests.support.helpers import ROOT


@pytest.mark.slow
def test_games_under_old_rules_are_those_of_the_first_release():
    released = (ROOT / "tests/golden/random-games.txt").read_text(encoding="utf-8").split()
    assert len(set(released)) == 400
    assert [n for n, expected in enumerate(released) if digest(n) != expected] == []

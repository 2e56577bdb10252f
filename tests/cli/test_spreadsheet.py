import csv

import pytest

from slapkit import save_rules
from slapkit.cli import main
from tests.support.helpers import SLAPPY

PLAIN = ["Burn 2", "Marriage 2", "Deck2", "A 1", "Snap"]
DATES = ["March 3", "SEPT2", "mai-26", "Dez. 24", "janv. 2", "FALSE"]


@pytest.mark.parametrize("name", PLAIN + DATES)
def test_only_a_name_that_a_spreadsheet_would_misread_gets_an_apostrophe(name, tmp_path):
    save_rules(SLAPPY.evolve(name=name), rules := tmp_path / "rules.json")
    main(["simulate", str(rules), "--games", "1", "--seed", "1", "--csv", f"{tmp_path}/out.csv"])
    (row,) = csv.DictReader((tmp_path / "out.csv").read_text(encoding="utf-8").splitlines())
    assert row["rules"] == (name if name in PLAIN else f"'{name}")

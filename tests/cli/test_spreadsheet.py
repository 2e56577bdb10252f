import csv

import pytest

from slapkit import save_rules
from slapkit.cli import main
from tests.support.helpers import SLAPPY, python

PLAIN = ["Burn 2", "Marriage 2", "Deck2", "A 1", "Snap"]
DATES = ["March 3", "SEPT2", "mai-26", "Dez. 24", "janv. 2", "FALSE"]


@pytest.mark.parametrize("name", PLAIN + DATES)
def test_only_a_name_that_a_spreadsheet_would_misread_gets_an_apostrophe(name, tmp_path):
    save_rules(SLAPPY.evolve(name=name), rules := tmp_path / "rules.json")
    main(["simulate", str(rules), "--games", "1", "--seed", "1", "--csv", f"{tmp_path}/out.csv"])
    (row,) = csv.DictReader((tmp_path / "out.csv").read_text(encoding="utf-8").splitlines())
    assert row["rules"] == (name if name in PLAIN else f"'{name}")


def test_a_file_has_a_byte_order_mark_for_excel_and_a_pipe_has_none(tmp_path):
    save_rules(SLAPPY.evolve(name="Łódź"), rules := tmp_path / "rules.json")
    line = ["simulate", str(rules), "--games", "1", "--seed", "1", "--csv"]
    main([*line, f"{tmp_path}/out.csv"])
    assert (tmp_path / "out.csv").read_text(encoding="utf-8").startswith('\ufeff"rules",')
    piped = python("-X", "utf8", "-m", "slapkit", *line, "/dev/stdout").stdout
    assert ("\ufeff" in piped, '\n"Łódź",0,' in piped) == (False, True)

"""A mistake of syntax shows its line, and says what to write."""

import pytest

from slapkit import RulesError, loads_rules


@pytest.mark.parametrize("end", ["", "\n", "\r\n\r\n"])
@pytest.mark.parametrize(
    ("line", "remedy"),
    [
        ("wrong_slap = burn", 'put text in quotes: "burn"'),
        ("wrong_slap = no penalty", 'put text in quotes: "no penalty"'),
        ("pattern = [doubles, run]", 'put text in quotes: "doubles"'),
        ("slap_in = True", "write true or false"),
        ("slap_in = no", "write true or false"),
        ("wrong_slap = \u201cburn\u201d", "use straight quotes"),
        ('wrong_slap = "burn\u201d', "end the text with a straight quote"),
        ("decks\xa0= 2", "retype the special space"),
        ("decks =\u200b2", "retype the special space"),
        ('extends = "snap"', "this key is given twice"),
        ('pattern = {kind = "run", kind = "flush"}', "this key is given twice"),
        ("decks: 2", "write key = value"),
        ('wrong slap = "burn"', "write key = value, with _"),
        ("pack = 7H 7H", "give one value"),
        ("time_limit = None", "give the key a value"),
        ("decks =", "give the key a value"),
        ("decks = 2 // two", "start a comment with #"),
        ('pattern = ["doubles" "run"]', "put a comma"),
        ('pattern = ["doubles"', "put a comma between the items of a list, and ] at its end"),
        ('pattern = {kind = "run" length = 4}', "write a table as { a = 1, b = 2 }"),
        ('{"decks": 2}', "this looks like JSON"),
        ("```", "this line is Markdown"),
        ("[[triggers]", "Expected ']]'"),
    ],
)
def test_a_mistake_shows_its_line_and_the_remedy(line, remedy, end):
    with pytest.raises(RulesError) as caught:
        loads_rules(f'extends = "ers"\r\n{line}{end}')
    assert str(caught.value).startswith(f"not valid TOML in `{line}`: {remedy}")


def test_a_mistake_in_json_shows_its_line_too():
    with pytest.raises(RulesError, match=r'JSON in `"slap_in": True`.*line 3.*no comments'):
        loads_rules('{\n"extends": "ers",\n"slap_in": True\n}', "json")


def test_the_line_that_is_shown_is_short_and_cannot_act_on_a_terminal():
    with pytest.raises(RulesError, match=r"`name = \\x1b\[2Jx+`.*line 1") as caught:
        loads_rules("name = \x1b[2J" + "x" * 5000)
    assert len(str(caught.value)) < 300


def test_a_table_may_run_over_two_lines_on_every_python():
    rules = loads_rules('pattern = { kind = "run",\n  length = 4, }')
    assert rules.pattern.length == 4

"""Saving rules and logs, and saying where a rules file is wrong."""

import json
import os
import pickle
import stat

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from slapkit import (
    Game,
    InvalidValue,
    LogError,
    Recorder,
    Rules,
    RulesError,
    State,
    dumps,
    dumps_rules,
    load,
    load_rules,
    loads,
    loads_rules,
    presets,
    save,
    save_rules,
    testing,
    to_data,
)
from slapkit.cli import main
from slapkit.effects import RemoveEmpty, Reverse, Shuffle
from slapkit.limits import MAX_WHOLE
from slapkit.patterns import Doubles, OnTop, Run
from slapkit.penalties import Burn, Lockout
from slapkit.triggers import OnPileWon, OnPlay
from tests.support.helpers import ERS, ROOT, python, table
from tests.support.plugins import HOUSE_RULES, PLUGINS

GAME = table("7H 2C|7S 9D", "p0 p1 s0")


@pytest.mark.parametrize(
    ("rules", "table"),
    [
        *[(preset(), {"extends": name}) for name, preset in presets.ALL.items()],
        (presets.ers(slap_in=True), {"extends": "ers", "slap_in": True}),
        (presets.ers(strict=True), {"extends": {"kind": "ers", "strict": True}}),
        (presets.slappy().evolve(hand_size=None), {"extends": "slappy", "hand_size": "all"}),
        (Rules(pattern=Doubles() | Run(4)), {"pattern": ["doubles", {"kind": "run", "length": 4}]}),
        (
            ERS.evolve(name="Ours", wrong_slap=Burn() + Lockout(), pack="A 2 3 7H 7H"),
            {
                "extends": "ers",
                "name": "Ours",
                "wrong_slap": ["burn", "lockout"],
                "pack": "A 2 3 7H 7H",
            },
        ),
        (
            ERS.evolve(
                triggers=[OnPlay(OnTop("8"), Reverse()), OnPileWon([Shuffle(), RemoveEmpty()])]
            ),
            {
                "extends": "ers",
                "triggers": [
                    {
                        "kind": "on_play",
                        "pattern": {"kind": "on_top", "shape": "8"},
                        "effect": "reverse",
                    },
                    {"kind": "on_pile_won", "effect": ["shuffle", "remove_empty"]},
                ],
            },
        ),
    ],
)
def test_saved_rules_are_the_nearest_preset_and_no_defaults(rules, table):
    assert json.loads(dumps_rules(rules, "json")) == table


def test_saved_toml_has_a_line_for_each_setting_and_begins_with_its_preset():
    typed = """\
extends = {kind = "ers", strict = true}
name = "Say \\"eight\\""
pattern = ["doubles", {kind = "named", pattern = ["joker", "flush"], name = "rare"}]
challenge = {kind = "face_cards", chances = {10 = 1, J = 2}}
jokers = 2
triggers = [
    {kind = "on_play", pattern = {kind = "on_top", shape = "8"}, effect = "reverse"},
    {kind = "on_pile_won", effect = ["shuffle", "remove_empty"]},
]
"""
    assert dumps_rules(loads_rules(typed)) == typed


def test_a_preset_that_saves_nothing_is_not_named():
    assert "slapjack" not in dumps_rules(load_rules(ROOT / "examples/rules/friday-night.toml"))
    assert 'extends = "ers"' in dumps_rules(ERS.evolve(name="Ours", pattern=Run()))


@given(testing.rules(allow_own_piles=True), st.text(), st.sampled_from(["toml", "json"]))
def test_any_rules_come_back(rules, name, format):
    rules = rules.evolve(name=name)
    assert loads_rules(dumps_rules(rules, format), format) == rules


@pytest.mark.parametrize("name", ["ours.toml", "ours.JSON"])
def test_a_saved_file_loads_with_its_plugins(tmp_path, name):
    save_rules(HOUSE_RULES.evolve(name="Zoë's"), tmp_path / name)
    assert "Zoë" in (tmp_path / name).read_text("utf-8")
    assert load_rules(tmp_path / name, plugins=PLUGINS) == HOUSE_RULES.evolve(name="Zoë's")


@attrs.frozen
class Capped(Burn):
    most: int | None = 3


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("dumps_rules(ERS, 'yaml')", "'toml' or 'json'"),
        ("dumps_rules(presets.ers)", "must be a Rules"),
        ("dumps_rules(ERS.evolve(name='\\ud800'))", "not be read back"),
        ("dumps_rules(ERS.evolve(wrong_slap=Capped(most=None)))", "save these rules as JSON"),
        ("save_rules(ERS, 'rules.txt')", "must end in .toml or .json"),
        ("loads_rules(b'')", "must be text"),
        ("loads_rules('#' * 1_000_001)", "at most 1 MB"),
        ("loads_rules('{', 'json')", "not valid JSON"),
    ],
)
def test_bad_input(code, words):
    with pytest.raises(InvalidValue, match=words):
        eval(code)


@pytest.mark.parametrize(
    ("lines", "path"),
    [
        ("decks = 0", ("decks",)),
        ("jokers = 2\ndecks = 'two'", ("decks",)),
        ("deks = 2", ("deks",)),
        ("jokers = 2\npack = 'A Z'", ("pack",)),
        ("jokers = 2\njoining = true", ("joining",)),
        ("jokers = 2\nhand_size = 40", ("hand_size",)),
        ("pattern = ['doubles', 'dubles']", ("pattern", 1)),
        ("pattern = ['joker', {kind='run', wrap=true, length=1}]", ("pattern", 1, "length")),
        ("pattern = {kind='on_top', either_order=true, shape='Z'}", ("pattern", "shape")),
        ("pattern = {kind='on_top'}", ("pattern", "shape")),
        ("pattern = {gap=1}", ("pattern", "kind")),
        ("wrong_slap = {kind='from_nth', penalty='burn', nth=0}", ("wrong_slap", "nth")),
        ("triggers = [{kind='on_pile_won', effect=['win', 7]}]", ("triggers", 0, "effect", 1)),
        ("challenge = {kind='face_cards', chances={J='1'}}", ("challenge", "chances", "J")),
        ("challenge = {kind='face_cards', chances={J=2}, cancel=['Z']}", ("challenge", "cancel")),
        ("pattern = {kind='count', ranks='Z', within=1}", ("pattern", "ranks")),
        ("hand_size = 'all'\nreserve_size = 40\ndecks = 1", ("reserve_size",)),
        ("pack = 'AS'", ("pack",)),
        ("decks = ", ()),
    ],
)
def test_a_mistake_says_where_it_is(tmp_path, lines, path):
    (tmp_path / "rules.toml").write_text(f"extends = 'ers'\n{lines}")
    with pytest.raises(RulesError) as caught:
        load_rules(tmp_path / "rules.toml")
    assert caught.value.path == pickle.loads(pickle.dumps(caught.value)).path == path


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("pattern = 'add to 10'", "'sum_to_ten' (two cards), or 'add_to_ten'"),
        ("pattern = 'Twins'", "did you mean 'doubles'"),
        ("pattern = 'toppy bottom'", "did you mean 'top_bottom'"),
        ("extends = 'Egyptian Rat Screw'", "did you mean 'ers'"),
        ("extends = 'egyptian ratscrew'", "did you mean 'ers'"),
        ("extends = 'ers'\nstrict = true", 'extends = { kind = "ers", strict = true }'),
        ("extends = 'ers'\nwrong_slap = 'none'", "did you mean 'no_penalty'"),
        ("triggers = ['reverse']", "'on_play', with a pattern and effect = \"reverse\""),
        ("triggers = ['shuffle']", "'on_pile_won', with effect = \"shuffle\""),
        ("triggers = [{ kind = 'on_pile_won', effect = 'burn' }]", "'pay', with a count and to"),
        ("triggers = [{ kind = 'on_pile_won', effect = 'eject' }]", "did you mean 'remove'"),
        ("pattern = '8'", "'on_top', with shape = \"8\""),
        ("pattern = 'Q'", "'on_top', with shape = \"Q\""),
    ],
)
def test_a_hint_leads_to_what_was_meant(text, hint):
    with pytest.raises(RulesError) as caught:
        loads_rules(text)
    assert hint in str(caught.value)


def test_dealing_all_the_cards_ignores_letter_case_as_other_words_do():
    assert loads_rules("extends = 'Slappy'\nhand_size = 'All'").hand_size is None


@pytest.mark.parametrize("command", [["rules"], ["demo"], ["simulate", "--games", "1"]])
def test_the_commands_warn_on_standard_error(tmp_path, capsys, command):
    (tmp_path / "rules.toml").write_text("extends = 'snap'\npattern = ['joker', 'doubles']")
    assert main([*command, str(tmp_path / "rules.toml")]) == 0
    out, err = capsys.readouterr()
    assert err.startswith("slapkit: warning: The pattern Joker() can never match")
    assert "never match" not in out


def test_a_subclass_that_adds_data_is_refused_and_one_that_does_not_is_stored():
    @attrs.frozen(kw_only=True)
    class Staked(Rules):
        stake: int = 5

    @attrs.frozen(kw_only=True)
    class Annotated(State):
        note: str = ""

    class Shouted(Rules):
        def shout(self):
            return self.name.upper()

    for value in (Staked(pattern=Doubles()), Annotated(hands=["2C", "3C"])):
        with pytest.raises(InvalidValue, match=r"would be read back as .* lose (stake|note)"):
            to_data(value)
    with pytest.raises(LogError, match="lose stake"):
        dumps(Game.deal(Staked(pattern=Doubles()), 2))
    assert to_data(Shouted(pattern=Doubles())) == to_data(Rules(pattern=Doubles()))


def test_a_version_1_log_with_numbers_past_the_ceiling_still_opens():
    game = table("2C 3C|9D 4D", "p0", wrong_slap=Burn(MAX_WHOLE)).slap(0, seen=MAX_WHOLE).slap(1)
    assert loads(dumps(game).replace(str(MAX_WHOLE), str(2**63 - 1))) == game


def test_a_recorder_compares_what_a_header_means(tmp_path):
    header, *entries = dumps(GAME.rewind()).splitlines(keepends=True)
    data = json.loads(header) | {"rules": {"extends": "ers"}}
    (path := tmp_path / "game.jsonl").write_text(json.dumps(data) + "\n" + "".join(entries))
    Recorder(path).record(GAME)
    assert load(path) == GAME
    for rules in ({"extends": "snap"}, {"extends": "nothing"}):
        path.write_text(json.dumps(data | {"rules": rules}) + "\n")
        with pytest.raises(LogError, match="another game"):
            Recorder(path).record(GAME)


def test_a_recorder_notices_that_its_file_was_changed(tmp_path):
    recorder = Recorder(path := tmp_path / "game.jsonl")
    recorder.record(GAME.rewind())
    save(GAME.rewind(2), path)
    recorder.record(GAME)
    assert load(path) == GAME


def test_load_checks_every_event_of_an_entry():
    text = dumps(table("2C 3C|9D", "p0")).replace(
        '"turn_passed", "seat": 1', '"turn_passed", "seat": 0'
    )
    with pytest.raises(LogError, match=r"line 2: in the event turn_passed"):
        loads(text)


@pytest.mark.skipif(os.name == "nt", reason="a link needs privileges")
def test_saving_to_a_loop_of_links_is_an_error_about_the_file(tmp_path):
    (path := tmp_path / "loop.toml").symlink_to("loop.toml")
    for write, value in ((save, GAME), (save_rules, ERS)):
        with pytest.raises(OSError, match=r"symbolic links: .*loop\.toml"):
            write(value, path)


def test_a_read_only_file_is_not_replaced(tmp_path):
    (path := tmp_path / "kept.toml").write_text("precious")
    path.chmod(0o444)
    for write, value in ((save, GAME), (save_rules, ERS)):
        with pytest.raises(PermissionError, match=r"kept\.toml"):
            write(value, path)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("precious", [path])


@pytest.mark.skipif(
    not hasattr(os, "geteuid") or os.geteuid(), reason="only root can change owners"
)
def test_a_replaced_file_keeps_its_owner(tmp_path):
    (path := tmp_path / "game.jsonl").touch(0o640)
    os.chown(path, 1234, 5678)
    save(GAME, path)
    after = path.stat()
    assert (after.st_uid, after.st_gid, stat.S_IMODE(after.st_mode)) == (1234, 5678, 0o640)


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot sync a folder")
def test_a_new_file_is_synced_with_its_folder_and_later_lines_only_on_request(
    tmp_path, monkeypatch
):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda fd: synced.append(stat.S_ISDIR(os.fstat(fd).st_mode)))
    for sync, appends in ((True, [False]), (False, [])):
        recorder = Recorder(tmp_path / f"{sync}.jsonl", sync=sync)
        synced.clear()
        recorder.record(GAME.rewind())
        recorder.record(GAME)
        assert synced == [False, True, *appends]


@pytest.mark.skipif(os.name == "nt", reason="there is no /dev/stdout")
def test_saving_to_redirected_output_loses_nothing(tmp_path):
    with (tmp_path / "out").open("w") as out:
        command = ["-m", "slapkit", "demo", "slappy", "--save", "/dev/stdout"]
        python(*command, capture_output=False, stdout=out)
    log, _, story = (tmp_path / "out").read_text("utf-8").partition("Slappy: Ada and Bo")
    assert loads(log).over
    assert story.endswith("wins the game.\n")

"""What a release has stored opens for ever. The fixtures that these tests read are never edited."""

import json
import shutil
from enum import Enum

import attrs
import pytest

from slapkit import (
    Contest,
    Extras,
    FoulKind,
    Goal,
    Host,
    Lead,
    Match,
    News,
    Play,
    Recorder,
    Referee,
    Refill,
    Rules,
    Slap,
    Taken,
    View,
    Who,
    dumps,
    effects,
    events,
    from_data,
    load,
    load_rules,
    loads,
    patterns,
    penalties,
    read_log,
    triggers,
)
from slapkit.actions import ALL_ACTIONS
from slapkit.bots import Schedule
from slapkit.formats.migrations import with_fused_matches
from tests.compatibility import (
    first_release,
    fused_games,
    version_2_games,
    version_3_games,
    version_4_games,
    version_5_games,
)
from tests.support.helpers import ROOT, reachable

OLD = first_release.FOLDER
LOGS = {
    1: [OLD / "game.jsonl", *sorted((ROOT / "tests/fixtures/logs-v1").iterdir())],
    2: sorted(version_2_games.FOLDER.iterdir()),
    3: sorted(version_3_games.FOLDER.iterdir()),
    4: sorted(version_4_games.FOLDER.iterdir()),
    5: sorted(version_5_games.FOLDER.iterdir()),
}
EVERY_LOG = pytest.mark.parametrize(
    ("version", "path"),
    [pytest.param(version, path, id=path.stem) for version in LOGS for path in LOGS[version]],
)
OLD_KINDS = """
    doubles sandwich marriage top_bottom sum_to_ten add_to_ten run joker flush on_top never
    all_of not named face_cards no_penalty give_cards discard burn lockout eject from_nth
    once_per_card when_empty play slap collect leave played turn_passed challenge_started
    chance_spent challenge_passed challenge_ended pile_owed pile_won fouled cards_moved locked_out
    lockout_lifted left ejected ignored game_won
"""


def read(path):
    return path.read_text(encoding="utf-8")


def kinds_in(paths):
    lines = [json.loads(line) for path in paths for line in read(path).splitlines()]
    return {item["kind"] for item in reachable(lines) if type(item) is dict and "kind" in item}


def test_a_rules_file_that_the_first_release_wrote_opens():
    assert load_rules(OLD / "rules.json") == first_release.RULES


def test_a_typed_rules_file_means_what_it_did_to_the_first_release():
    assert load_rules(OLD / "typed.toml") == load_rules(OLD / "typed-as-read.json")


def test_wire_data_of_the_first_release_opens():
    stored = json.loads(read(OLD / "wire.json"))
    for kind, values in first_release.wire_values().items():
        if kind is View:  # That release did not say why a game ended.
            values = [attrs.evolve(view, ending=None) for view in values]
        sent = stored.pop(kind.__name__)
        assert [from_data(data, kind) for data in sent] == values
    assert not stored


def test_one_log_has_every_part_action_and_event_of_the_first_release():
    assert kinds_in([OLD / "game.jsonl"]) == set(OLD_KINDS.split())
    assert load(OLD / "game.jsonl") == first_release.whole_game()


@pytest.mark.parametrize(
    ("games", "name"),
    [(games, name) for games in (version_2_games, version_3_games) for name in games.GAMES],
)
def test_a_later_log_is_the_game_that_its_seed_gives(games, name):
    rules, *start = games.GAMES[name]
    played = version_2_games.played(with_fused_matches(rules), *start)
    assert load(games.FOLDER / f"{name}.jsonl") == played


@pytest.mark.parametrize("name", fused_games.RULES)
def test_a_log_with_fused_matches_replays_and_is_recorded_on(name, tmp_path):
    path = shutil.copy(fused_games.FOLDER / f"{name}.jsonl", tmp_path)
    game = load(path, plugins=fused_games.PLUGINS)
    assert tuple(game.log) == read_log(path).entries
    assert loads(dumps(game), plugins=fused_games.PLUGINS) == game
    assert game.rules.describe() == fused_games.RULES[name].describe()
    assert not any("_" in sentence for each in game.replay() for sentence in each.narrate())
    Recorder(path).record(game.slap(0))
    assert load(path, plugins=fused_games.PLUGINS) == game.slap(0)


@pytest.mark.parametrize("with_log", [False, True])
@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("duel", "Seat 1 loses the duel, and picks up 4 cards."),
        ("predicate", "Seat 0 puts 1 face-up card in the pool."),
    ],
)
def test_a_snapshot_with_fused_matches_ends_its_race_as_it_would_have(name, said, with_log):
    folder, plugins = fused_games.FOLDER, fused_games.PLUGINS
    game = load(folder / f"{name}-host.jsonl", plugins=plugins) if with_log else None
    host = Host.restore(json.loads(read(folder / f"{name}-host.json")), game=game, plugins=plugins)
    host = Host.restore(host.snapshot(), plugins=plugins)
    host.advance(1, catch_up=True)
    assert said in host.news(None).narrate()


def test_a_referee_with_fused_matches_keeps_them():
    referee = Referee.restore(json.loads(read(fused_games.FOLDER / "duel-referee.json")))
    assert referee.game.rules.pattern.matches("7H 9D 7S 9C") == (
        Match("any_pair_and_not_anywhere", [0, 1, 2, 3]),
    )


def stored_by_0_3(name):
    return json.loads(read(ROOT / f"tests/fixtures/release-0.3.0/{name}.json"))


def test_a_version_1_host_plays_on_with_its_news_and_its_bots():
    game, news = (
        load(version_3_games.FOLDER / "timed.jsonl"),
        from_data(stored_by_0_3("news"), News),
    )
    for history in (None, game):
        host = Host.restore(stored_by_0_3("host"), game=history)
        assert host.news(0) == attrs.evolve(news, turn_left=4, wins=(0, 0, 0, 0))
    assert (host.paused, news.cooldown, news.time_left) == (True, 2.75, 82.5)
    assert (host.bots[1].share, host.bots[2].memory, host.referee.handicaps[0]) == (0.45, 0.8, 0.25)
    assert host.bots[1].level == pytest.approx(1.11, abs=0.01), "it has won a race"
    host.resume(0)
    assert host.deadline == 2.75, "its cooldown runs out"
    host.advance(2.75)
    assert host.deadline == 4.125, "play_after and its lag, as seat 0 has just got the turn"
    host.advance(1000, catch_up=True)
    assert host.game.over
    assert loads(dumps(host.game)) == host.game


def stored_by_0_4(name):
    return json.loads(read(ROOT / f"tests/fixtures/release-0.4.0/{name}.json"))


def test_a_version_2_host_plays_on_with_its_log_its_tally_and_its_stand_in():
    host, news = Host.restore(stored_by_0_4("host"), now=0), from_data(stored_by_0_4("news"), News)
    assert host.news(0) == news
    assert (news.game_number, news.wins, news.stand_ins, news.cooldown) == (1, (0, 1), (1,), 2.5)
    host.advance(1000, catch_up=True)
    assert load(version_4_games.FOLDER / "evening.jsonl").log[:3] == host.game.log[:3]
    assert (host.game.over, sum(host.wins), loads(dumps(host.game))) == (True, 2, host.game)


def test_a_version_3_referee_and_a_version_2_schedule_play_on():
    snapshot = stored_by_0_4("host")
    referee = Referee.restore(snapshot["referee"])
    assert (referee.game.state.cooling, referee.deadline) == ({0}, 4.5)
    assert Schedule.restore(stored_by_0_4("schedule")).pop_due(1.5) == Play(1, "hand", seen=1)


def stored_by_0_5(name):
    return json.loads(read(ROOT / f"tests/fixtures/release-0.5.0/{name}.json"))


def test_a_version_3_host_ends_its_race_and_its_cooldown():
    host, news = Host.restore(stored_by_0_5("host"), now=0), from_data(stored_by_0_5("news"), News)
    assert host.news(2) == news
    assert (news.paused, news.wins, news.stand_ins, news.cooldown_cards) == (
        True,
        (0, 1, 0),
        (1,),
        3,
    )
    host.resume(0)
    host.advance(1)
    assert (host.news(2).race.winner, host.game.state.cooling) == (0, {2})
    host.advance(1000, catch_up=True)
    assert events.CooldownEnded(2) in host.game.history()
    assert (host.game.over, sum(host.wins), loads(dumps(host.game))) == (True, 2, host.game)


def test_a_version_4_referee_plays_on():
    referee = Referee.restore(stored_by_0_5("host")["referee"]).resume(10)
    race = referee.submit(Slap(1, seen=3), at=10.125).advance(11).race
    assert (race.winner, race.margin) == (1, 0.125)


def test_a_version_2_referee_plays_on():
    referee = Referee.restore(stored_by_0_3("referee"))
    race = referee.submit(Slap(1, seen=3), at=0.9375, reaction=0.1875).advance(2).race
    assert (race.tick, race.winner, race.margin) == (2, 1, 0.0625)


@EVERY_LOG
def test_a_log_opens_whole_and_can_be_saved_again(version, path):
    game, recorded = load(path), read_log(path)
    assert (recorded.header.version, recorded.entries) == (version, tuple(game.log))
    assert loads(dumps(game)) == game


@EVERY_LOG
@pytest.mark.parametrize("torn", [0, 9], ids=["stopped", "crashed"])
def test_recording_goes_on_in_a_log_and_keeps_its_version(version, path, torn, tmp_path):
    whole, copy = path.read_bytes(), tmp_path / "game.jsonl"
    copy.write_bytes(whole[: whole.index(b"\n", len(whole) * 2 // 3) + 1 + torn])
    game, recorder = load(path), Recorder(copy)
    recorder.record(game)
    assert copy.read_bytes() == whole
    recorder.record(game.slap(0))
    assert (load(copy), read_log(copy).header.version) == (game.slap(0), version)


def test_every_built_in_kind_is_in_some_log():
    classes = [*patterns.BUILT_IN.values(), *penalties.BUILT_IN, *triggers.BUILT_IN]
    classes += [*effects.BUILT_IN, *ALL_ACTIONS]
    classes += [getattr(events, name) for name in events.__all__ if name != "Event"]
    new = {"condition", *(each.kind for each in classes)} - set(OLD_KINDS.split())
    assert new - kinds_in(LOGS[2] + LOGS[3] + LOGS[4] + LOGS[5]) == set()


def test_every_option_is_used_in_some_log():
    games = [load(path) for paths in LOGS.values() for path in paths]
    stored = [(game.rules, game.start, tuple(game.log)) for game in games]
    records = [item for item in reachable(stored) if attrs.has(type(item))]
    fields = [(r, f) for r in records for f in attrs.fields(type(r)) if f.init]
    options = {(type(r), f.name) for r, f in fields if f.metadata or type(r) is Rules}
    used = {(type(r), f.name) for r, f in fields if getattr(r, f.name) != f.default}
    assert {(kind.__name__, name) for kind, name in options - used} == set()
    words = [getattr(r, f.name) for r, f in fields if isinstance(getattr(r, f.name), Enum)]
    assert {*Goal, *Lead, *Contest, *Extras, *Taken, *FoulKind, *Refill, *Who} - set(words) == set()


def test_a_first_release_log_with_huge_numbers_opens_and_can_be_recorded_on(tmp_path):
    old, copy = ROOT / "tests/fixtures/release-0.1.0-huge-numbers/game.jsonl", tmp_path / "game"
    copy.write_bytes(old.read_bytes())
    game = load(old)
    assert [entry.action for entry in game.log] == [each.action for each in read_log(old).entries]
    Recorder(copy).record(game.slap(0))
    assert load(copy) == game.slap(0)

"""The terminal game, played through its keys. Time moves only when a test moves it."""

import asyncio
import re
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import wraps
from pathlib import Path
from random import Random

import pytest

import slapkit
from docs.playground import cookbook, mixing
from slapkit import Game, Goal, Play, Source, cli, presets
from slapkit.bots import HumanLike
from slapkit.events import Fouled, TimeCalled
from slapkit.patterns import Doubles, Joker, OnTop
from tests.support.helpers import ERS, ROOT, table

pytestmark = pytest.mark.extras
pytest.importorskip("textual")

from textual.pilot import Pilot  # noqa: E402

from slapkit.apps.terminal import cards, commentary, drawing  # noqa: E402
from slapkit.apps.terminal.app import SlapApp  # noqa: E402
from slapkit.apps.terminal.command import open_table  # noqa: E402
from slapkit.apps.terminal.held_keys import HeldKeys  # noqa: E402
from slapkit.apps.terminal.saving import Saver, saved_level  # noqa: E402
from slapkit.apps.terminal.table import LINGER, Table  # noqa: E402

NAMES = ["Player", "Bot 1"]
FOUR = [*NAMES, "Bot 2", "Bot 3"]
STEADY = [HumanLike(reaction=1.0, spread=0.0, miss=0.0, wrong=0.0, pace=2.0)] * 26


def main(argv):
    return cli.main(["play", *argv])


def dealt(rules, names, level, seed):
    return Table(
        Game.deal(rules, names, seed=seed), [HumanLike.at_level(level)] * len(names), seed=seed
    )


def resumed(path):
    args = cli.parser().parse_args(["play", "--resume", str(path)])
    args.parts = ()
    return open_table(args)


class Person:
    """Sits at an 80x24 terminal, and owns the clock."""

    pilot: Pilot[None]

    def __init__(self, deals, logs: Path) -> None:
        self.now = 0.0
        self.app = SlapApp(deals, logs, lambda: self.now)

    @property
    def game(self) -> Game:
        return self.app.table.host.game

    def wait(self, seconds: float) -> None:
        self.now += seconds
        self.app.tick()

    async def press(self, *keys: str) -> None:
        """Press keys, and let each go. The clock does not move, so say that none is held."""
        for key in keys:
            self.app.keys = HeldKeys()
            await self.pilot.press(key)

    async def sees(self) -> str:
        await self.pilot.pause()
        self.app.tick()
        await self.pilot.pause()
        screen = self.app.screen
        panes = [screen.get_widget_at(x, y)[0] for y in range(24) for x in (4, 60)]
        rows = [
            row
            for pane in dict.fromkeys(panes)
            for row in pane.render_lines(pane.region.reset_offset)
        ]
        return " ".join(" ".join(row.text.strip("│ ") for row in rows).split())

    async def notices(self) -> list[str]:
        await self.pilot.pause()
        await self.pilot.pause()
        return [str(toast.render()) for toast in self.app.screen.query("Toast")]


@asynccontextmanager
async def sit(deals, logs: Path = Path("unused")) -> AsyncIterator[Person]:
    if isinstance(deals, Game):
        deals = Table(deals, STEADY)
    person = Person(deals, logs)
    async with person.app.run_test(size=(80, 24), notifications=True) as person.pilot:
        await person.sees()
        yield person


def run(test: Callable[..., Awaitable[None]]) -> Callable[..., None]:
    return wraps(test)(lambda **fixtures: asyncio.run(test(**fixtures)))


LONG_GAMES = [
    pytest.param(*each, marks=pytest.mark.slow) for each in [("ers", 184), ("irish_snap", 0)]
]


@pytest.mark.parametrize(("preset", "seed"), [("slappy", 0), *LONG_GAMES])
@run
async def test_a_whole_game_is_played_saved_and_followed_by_another(preset, seed, tmp_path):
    rules = presets.ALL[preset]()
    async with sit(dealt(rules, NAMES, "normal", seed), tmp_path) as you:
        for _ in range(1000):
            view = you.app.table.view
            if view.over:
                break
            if view.matches and view.may_slap:
                you.wait(0.5)
                await you.press("space")
            elif view.moves and not you.app.table.taking:
                await you.press("hr"[view.tick % 2] if len(view.moves) > 1 else "enter")
            else:
                you.wait(LINGER)
        played = you.game
        assert played.winner == 0
        assert any(getattr(e, "matches", ()) and e.seat == 0 for e in played.history())

        await you.press("space", "enter", "s")
        screen, did = await you.sees(), slapkit.summary(played).seats[0]
        assert re.search("win the game. Press n.*Won so far. Player: 1 game", screen)
        assert f"1 Player {did.cards_played} {did.piles_by_slap} {did.piles_collected} " in screen
        assert "2 Bot 1 " in screen
        assert "Your best slap: 0.50 s. Usually: 0.50 s. You missed 0 of " in screen
        assert slapkit.load(tmp_path / "game-1.jsonl") == played

        await you.press("n", "s")
        assert (you.game.turn, you.game.over, you.app.table.latest.wins) == (1, False, (1, 0))
        assert slapkit.load(tmp_path / "game-2.jsonl") == you.game
        assert "Biggest" not in await you.sees()


@run
async def test_the_winning_cards_are_marked_only_once_won_and_for_a_moment():
    game = Game.from_hands(presets.ers(), ["2C 5D 9C", "7S 7H 4D"], names=NAMES)
    async with sit(game.play(0).play(1).play(0)) as you:
        you.wait(2.0)
        assert you.game.slappable
        screen = await you.sees()
        assert "2♣ 7♠ 5♦ 7♥" in screen
        assert "^" not in screen
        assert "sandwich" not in screen

        you.wait(0.4)
        await you.press("space")
        screen = await you.sees()
        assert "You slap the sandwich and take 4 cards. You: 0.40 s." in screen
        faces, _, marks = str(you.app.pile.content).splitlines()[2:]
        assert [faces[at : at + 2] for at in range(3, 28, 7) if marks[at] == "^"] == ["7♠", "7♥"]

        you.wait(LINGER)
        assert "The pile is empty" in await you.sees()


@run
async def test_keys_that_come_just_after_a_bots_slap_cost_nothing():
    game = Game.from_hands(presets.ers(strict=True), ["7H 2C", "7S 9D"], names=NAMES)
    async with sit(game.play(0).play(1)) as you:
        you.wait(1.0)
        you.wait(0.25)
        await you.press("space", "enter")
        screen = await you.sees()
        assert "Bot 1: 1.00 s. You: 1.25 s." in screen
        assert "You are too late" in screen
        assert not any(isinstance(event, Fouled) for event in you.game.history())


@run
async def test_challenges_and_penalties_are_explained():
    game = Game.from_hands(presets.ers(strict=True), ["QH 2C 6C", "3S 9D 4D"], names=NAMES)
    async with sit(game) as you:
        await you.press("enter")
        screen = await you.sees()
        assert "Bot 1 has 2 chances to answer, or the pile goes to you." in screen
        assert "jack 1, queen 2" in screen

        you.wait(1.5)
        await you.press("space")
        screen = await you.sees()
        assert "You slap, but nothing matches. For wrong slap: Give 1 card" in screen
        assert "You discard 1 card." in screen

        you.wait(0.5)  # The foul has not put the bot's card off.
        assert you.game.state.pile == slapkit.cards("QH 3S")
        you.wait(2.0)
        assert "The pile is yours" in await you.sees()
        await you.press("enter")
        assert "You collect 3 cards." in await you.sees()


@pytest.mark.parametrize(
    ("rules", "hands", "rule"),
    [
        (ERS.evolve(pattern=OnTop("K") | OnTop("6 9")), "6H 2C|9S 2D", "a six, then a nine."),
        (ERS.evolve(pattern=Doubles() & ~Joker()), "6H 2C|6S 2D", "the top card is a joker."),
        (presets.fruit_bell(), "2D 2C|3D 2D", '"strawberries" or "plums".'),
        (presets.irish_snap(), "6H 2C|6S 2D", "share a rank."),
    ],
)
def test_a_slap_is_explained_by_the_rule_that_matched(rules, hands, rule):
    host = slapkit.Host(table(hands, "p0 p1 s0", rules), now=0)
    quoted = [
        line.plain for line in commentary.tell(host.news(0), set()) if line.style == "italic dim"
    ]
    assert [line.endswith(rule) and line in rules.describe() for line in quoted] == [True]


@run
async def test_slappy_offers_both_stacks_and_hides_your_own_card():
    game = Game.from_hands(presets.slappy(), ["2C 4C", "KS 9D"], reserves=["7H", "5S"], names=NAMES)
    async with sit(game) as you:
        screen = await you.sees()
        assert "Player 2 1 Bot 1 2 1 K♠" in screen
        assert "2♣" not in screen
        await you.press("r")
        assert you.game.state.pile == slapkit.cards("7H")
        you.wait(2.0)
        await you.press("r")
        assert "That stack is empty" in await you.sees()
        await you.press("h")
        assert you.game.log[-1].action == Play(0, Source.HAND, seen=2)


@run
async def test_the_rule_sheet_and_a_pause_stop_the_game():
    game = Game.from_hands(presets.ers(), ["7H 2C", "8S 9D"], names=NAMES).play(0)
    async with sit(game) as you:
        await you.press("n", "question_mark", "space")
        assert "2 to 52 players" in await you.sees()
        you.wait(60)
        assert you.app.table.host.paused
        await you.press("escape", "p", "space")
        you.wait(60)
        assert "7♥" not in await you.sees()
        await you.press("p")
        assert you.game == game
        you.wait(2.0)
        assert "7♥ 8♠" in await you.sees()


def open_race():
    """Return a game in which Bot 1 has slapped, and the pile is owed to you."""
    hands = ["5C 6C", "9D 6D", "9H 6H", "AS 6S"]
    return Game.from_hands(presets.irish_snap(), hands, names=FOUR, first=3).play(3).slap(1)


@run
async def test_the_play_key_does_not_lose_an_open_race():
    async with sit(game := open_race()) as you:
        assert game.view(0).moves == (slapkit.Collect(0),)
        await you.press("enter")
        you.app.table.play(None)  # As when the race opens between the key and its handling.
        assert you.game == game
        screen = await you.sees()
        assert "Call A A♠" in screen
        assert "Press Space, or you get the pile! Slapped so far: Bot 1." in screen
        assert "Player 2 # Bot 1 2 Bot 2" in screen

        you.wait(0.5)
        await you.press("space")
        assert "Slapped so far: Bot 1, You." in await you.sees()
        you.wait(0.5)
        loser = you.game.names[you.app.table.host.referee.race.loser]
        assert f"{loser} is last to slap, and picks up 1 card. You: 0.50 s." in await you.sees()


@run
async def test_a_lost_race_stays_on_show_with_its_call():
    async with sit(open_race()) as you:
        you.wait(1.0)
        await you.press("enter")
        assert "Call A A♠ ^^^^^^ " in (screen := await you.sees())
        assert "You are last to slap, and pick up 1 card." in screen
        assert you.game.state.pile == ()


@run
async def test_a_pile_that_a_foul_gave_away_stays_on_show():
    game = Game.from_hands(presets.irish_snap(), ["AC 6C", "9D 6D"], names=NAMES, first=1)
    async with sit(game.play(1)) as you:
        await you.press("space")
        assert "9♦" in str(you.app.pile.content)
        assert (
            str(you.app.status.content)
            == "You slap, but nothing matches. You are given the pile: 1 card."
        )


@run
async def test_the_direction_of_play_is_shown():
    rules = slapkit.load_rules(ROOT / "examples/rules/eights-reverse.toml")
    async with sit(Game.from_hands(rules, ["8C 2C", "3D", "4H"], names=FOUR[:3])) as you:
        assert "↓ clockwise" in await you.sees()
        await you.press("enter")
        assert "↑ anticlockwise" in await you.sees()


@run
async def test_once_you_have_finished_the_bots_hurry_and_you_may_deal_again():
    rules = presets.irish_snap().evolve(goal=Goal.ONE_LOSER)
    async with sit(Game.from_hands(rules, ["5C", "9D 6D", "4H 7H"], names=FOUR[:3])) as you:
        await you.press("enter")
        screen = await you.sees()
        assert "Player finished (1)" in screen
        assert you.app.check_action("deal", ())
        you.wait(0.5)
        assert len(you.game.state.pile) == 2


@run
async def test_the_time_limit_stops_for_a_pause_and_survives_saving(tmp_path):
    rules = presets.ers().evolve(time_limit=90)
    async with sit(Game.from_hands(rules, ["2C 5C 7C", "9D 4H"], names=NAMES), tmp_path) as you:
        you.wait(20)
        await you.press("enter", "p")
        you.wait(600)
        await you.press("s", "p")
        assert "1:10 left" in await you.sees()
    async with sit(resumed(tmp_path / "game-1.jsonl")) as you:
        you.wait(600)
        await you.press("p")
        assert "1:10 left" in await you.sees()
        you.wait(70)
        assert TimeCalled in map(type, you.game.history())
        assert "Time is up: last pile" in await you.sees()


def test_the_time_that_0_2_0_saved_beside_a_log_still_counts(tmp_path):
    slapkit.save(Game.deal(presets.ers().evolve(time_limit=90), 2), tmp_path / "game.jsonl")
    (tmp_path / "game.time").write_text("20.000\n")
    assert resumed(tmp_path / "game.jsonl").latest.time_left == 70


@pytest.mark.parametrize("text", ["soon", "-1", "nan", ""])
def test_a_damaged_time_is_refused(text, tmp_path):
    slapkit.save(Game.deal(presets.ers().evolve(time_limit=90), 2), tmp_path / "game.jsonl")
    (tmp_path / "game.time").write_text(text)
    with pytest.raises(ValueError, match=r"game\.time must hold the seconds"):
        resumed(tmp_path / "game.jsonl")


def test_a_pause_neither_hurries_a_bot_nor_puts_it_off():
    table = Table(Game.from_hands(presets.ers(), ["7H 2C", "7S 9D"]).play(0).play(1), STEADY)
    table.wait(0.75)
    table.pause()
    table.wait(60)
    table.resume()
    table.wait(0.125)
    assert table.host.referee.race is None
    table.wait(0.125)
    assert table.host.referee.race.timings[0].credited == 1.0


def test_harder_bots_are_readier_for_a_match_that_they_could_recall():
    # The sevens are won in sight of all, and then played again.
    game = Game.from_hands(presets.ers(slap_in=True), ["7H", "7S 7D"])
    game = game.play(0).play(1).slap(0).play(0).play(1)
    shares = []
    for bot in map(HumanLike.at_level, ("easy", "normal", "hard")):
        rng, delays = Random(1), []
        for _ in range(1000):
            *_, intent = (bot.decide(each.view(1), rng) for each in game.play(0).replay())
            delays += [intent.delay] if intent and intent.action.kind == "slap" else []
        shares.append(sum(delays) / len(delays) / bot.reaction)
    easy, normal, hard = shares
    assert (normal / easy, hard / easy) == pytest.approx((0.92, 0.6), abs=0.06)


def test_cards_that_are_dealt_round_are_told_as_one_gift_each():
    rules = presets.ers().evolve(share_on_leaving=True)
    game = Game.from_hands(rules, ["2C", "3C", "4C 5C 6C 7C"], names=FOUR[:3]).leave(2)
    lines = [line.plain for line in commentary.tell(slapkit.Host(game, now=0).news(0), set())]
    assert lines[1:] == ["Bot 2 gives 2 cards to you.", "Bot 2 gives 2 cards to Bot 1."]


@pytest.mark.slow
def test_every_rules_file_in_the_cookbook_can_be_played_and_drawn():
    entries = [entry for entry in cookbook.entries().values() if entry.language == "toml"]
    files = [*map(mixing.file_for, entries), *(f'extends = "{name}"' for name in presets.ALL)]
    assert len(files) > 50
    for seed, file in enumerate(files):
        rules, rng = slapkit.loads_rules(file), Random(seed)
        players = max(rules.player_range[0], min(3, rules.player_range[-1]))
        table = dealt(rules, [*"ABCDEFGH"][:players], "hard", seed)
        for _ in range(60):
            table.wait(0.5)
            table.shown()
            if rng.random() < (0.7 if table.view.matches else 0.03):
                table.slap()
            elif table.view.moves:
                table.play(None)
            view, taking = table.view, table.taking
            status = commentary.verdict(taking, table.host.referee.race) if taking else ""
            shown = cards.face_up(view, taking, 78), drawing.seats(view, 12), status
            faces = re.findall(r"\w+[♣♦♥♠]", " ".join(map(str, shown)))
            gone = (*taking.won.tops, *(taking.before or view).pile) if taking else ()
            in_sight = (*gone, *view.pile, *view.fronts)
            assert set(faces) <= set(map(str, in_sight)), file
            assert commentary.situation(view).plain, file
        told = [event for news in table.news for event in news.events]
        assert told == list(table.host.game.history_for(0)), file
        assert [line for news in table.news for line in commentary.tell(news, set())], file


@run
async def test_a_wrong_slap_that_is_free_starts_a_cooldown_that_is_shown():
    async with sit(Game.from_hands(presets.ers(), ["7H 2C", "7S 9D"], names=NAMES).play(0)) as you:
        await you.press("space")
        you.wait(2.0)
        await you.press("space")
        assert "you sit out 2 more cards." in await you.sees()
        assert you.game.state.pile == slapkit.cards("7H 7S")


def test_bots_wait_while_a_taken_pile_is_on_show():
    table = Table(Game.from_hands(presets.ers(), ["7H 2C", "7S 9D"]).play(0).play(1), STEADY)
    table.wait(1.0)
    table.slap()  # Too late, which must not change the bot's plan.
    assert table.host.deadline == 1.0 + LINGER + STEADY[1].pace


def columns_of(you):
    """Read the own piles as a person does: down each place, from its owner's name."""
    rows = str(you.app.pile.content).splitlines()
    size = len(rows[0]) // (len(you.game.names) + 1)
    places = [[row[at : at + size] for row in rows] for at in range(0, len(rows[0]), size)]
    return [" ".join(" ".join(place).split()) for place in places]


@run
async def test_each_seats_pile_and_the_pool_have_their_own_place():
    game = Game.from_hands(presets.classic_snap(), ["2C 9H 3D", "9D 6D", "4H 7H"], names=FOUR[:3])
    async with sit(game.play(0).play(1).play(2).slap(2)) as you:
        assert columns_of(you) == ["You 2♣", "Bot 1 9♦", "Bot 2 · new", "Pool 4♥"]
        await you.press("enter")
        assert columns_of(you) == ["You 9♥ new", "Bot 1 9♦", "Bot 2 ·", "Pool 4♥"]
        assert "Hand Pile Player 1 2 > Bot 1 1 1 Bot 2 1 0" in await you.sees()
        await you.press("space")
        assert columns_of(you) == ["You 9♥ ^^^^^^^^^^", "Bot 1 9♦ ^^^^^^^^^^", "Bot 2 ·", "Pool 4♥"]
        you.wait(LINGER)
        assert columns_of(you) == ["You ·", "Bot 1 ·", "Bot 2 ·", "Pool 4♥"]


@run
async def test_a_duel_is_marked_once_it_is_won():
    game = Game.from_hands(presets.totem(), ["9H 3D", "4H 7H", "9D 6D"], names=FOUR[:3])
    async with sit(game.play(0).play(1).play(2)) as you:
        assert "duel" not in await you.sees()
        you.wait(0.5)
        await you.press("space")
        assert ["duel" in place for place in columns_of(you)] == [True, False, True, False]
        assert re.search(r"You .*duel.* Bot 2 .*You: 0\.50 s", str(you.app.status.content))


@run
async def test_cards_have_their_names_and_seats_their_points():
    score = slapkit.triggers.OnSlap(slapkit.patterns.SuitTotal(), slapkit.effects.Score(2))
    rules = presets.fruit_bell().evolve(points_to_win=4, triggers=[score])
    async with sit(Game.from_hands(rules, ["3H 5D", "2H 4C"], names=NAMES).play(0).play(1)) as you:
        assert columns_of(you)[:2] == ["You 3 strawberries", "Bot 1 2 strawberries new"]
        await you.press("space")
        screen = await you.sees()
        assert "4 to win" in screen
        assert "Hand Pile Pts > Player 3 0 2 Bot 1 1 0 0" in screen
        you.wait(LINGER)
        await you.press("enter", "space")
        screen = await you.sees()
        assert "You play 5 bananas." in screen
        assert "Points Fouls Most slaps 1 Player 2 2 0 4 0" in screen


def test_the_names_of_cards_stay_plain_text_and_fit():
    names = {"A": "[/b]\x1b" + "猫" * 20}
    game = Game.from_hands(presets.irish_snap().evolve(card_names=names), ["AC 2C", "3D"]).play(0)
    rows = cards.face_up(game.view(0), None, 78).split()
    assert rows[0].plain.startswith(r"Call [/b]\x1b猫")
    assert r"[/b]\x1b猫" in rows[1].plain
    assert [row.cell_len for row in rows[1:]] == [1 + cards.WIDEST] * 4


@pytest.mark.parametrize("players", [10, 11, 26])
@run
async def test_every_top_card_is_on_the_screen_at_a_crowded_table(players):
    game = Game.deal(presets.classic_snap(), players, seed=1)
    for seat in range(players):
        game = game.play(seat)
    async with sit(game) as you:
        screen = await you.sees()
        assert [card for card in game.tops if str(card) not in screen] == []


@pytest.fixture
def start(monkeypatch):
    """Run the command as far as its first screen, and return the app."""

    def start(*argv):
        apps = []
        for stream in (sys.stdin, sys.stdout, sys.stderr):
            monkeypatch.setattr(stream, "isatty", lambda: True)
        monkeypatch.setattr(SlapApp, "run", lambda app: apps.append(app))
        assert main([*map(str, argv)]) == 0
        return apps[0]

    return start


def test_the_options_set_the_table(start, tmp_path):
    options = ["--players", 3, "--level", "hard", "--name", "Ada", "--seed", 7, "--logs", tmp_path]
    app = start("slappy", *options)
    assert app.table.host.game == Game.deal(presets.slappy(), ["Ada", *FOUR[1:3]], seed=7)
    assert app.logs == tmp_path
    app.table.play(None)
    app.table.wait(HumanLike.at_level("hard").pace)
    assert len(app.table.view.pile) == 2


def test_a_game_is_saved_with_the_level_that_was_asked_for(start, tmp_path):
    app = start("--level", "hard", "--logs", tmp_path)
    assert saved_level(app.saver.save(app.table.host.game)) == "hard"


def test_quitting_a_resumed_game_asks_only_after_a_new_move(start, tmp_path):
    path = Saver(tmp_path).save(Game.from_hands(ERS, ["7C 3C", "8S 2H"], first=1).play(1))

    async def quits_after(app, *keys):
        async with app.run_test() as pilot:
            await pilot.press(*keys, "q")
            return not app.asked_to_quit

    assert asyncio.run(quits_after(start("--resume", path)))
    assert not asyncio.run(quits_after(start("--resume", path), "p", "enter"))


@run
async def test_the_results_name_a_pattern_in_words():
    async with sit(Game.from_hands(ERS, ["7C 2C", "3S"], names=NAMES).play(0).play(1)) as you:
        await you.press("space")
        you.wait(LINGER + 5)
        assert re.search(r"Most slaps.* Player [\d ]+ sum to ten", await you.sees())


def test_the_default_opponent_slows_down_for_a_slow_player_and_stays_so(start):
    app = start("--seed", 1)
    table, first_level = app.table, app.table.host.bots[1].level
    for _ in range(60):  # The player never slaps.
        table.wait(3.0)
        table.shown()
        if table.view.moves:
            table.play(None)
    level = table.host.bots[1].level
    assert level > first_level
    table.rematch()
    assert table.host.bots[1].level == level


@pytest.mark.parametrize("preset", ["ers", "slappy"])
def test_a_game_that_0_1_0_saved_goes_on(preset, start, tmp_path):
    lines = (ROOT / f"tests/fixtures/logs-v1/{preset}.jsonl").read_text("utf-8").splitlines(True)
    (old := tmp_path / "game-1.jsonl").write_text(text := "".join(lines[:6]), "utf-8")
    app = start("--resume", old)
    table, before = app.table, slapkit.load(old)
    assert table.host.paused
    assert table.host.game == before
    table.resume()
    table.play(None)
    table.wait(5)
    new = Saver(tmp_path).save(table.host.game)
    after = slapkit.load(new)
    assert after.log[: len(before.log)] == tuple(before.log)
    assert after.log[-1].at is not None
    assert old.read_text("utf-8") == text
    table.rematch()
    assert table.view.names == before.names


@run
async def test_warnings_are_shown_in_the_game():
    rules = presets.irish_snap().evolve(wrong_slap=slapkit.penalties.Burn())
    async with sit(Game.deal(rules, NAMES, seed=1)) as you:
        assert f"Warning: {rules.warnings()[0]}" in await you.sees()


def test_warnings_go_to_standard_error(capsys, tmp_path, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: False)
    (file := tmp_path / "odd.toml").write_text('extends = "irish_snap"\nwrong_slap = "burn"')
    assert main([str(file)]) == 1
    (warning,) = slapkit.load_rules(file).warnings()
    assert capsys.readouterr().err.splitlines()[0] == f"slapkit: warning: {warning}"


@run
async def test_names_stay_plain_text_in_the_summary():
    rules = slapkit.Rules(pattern=slapkit.patterns.Doubles().named("[/p]\x1b"))
    game = Game.from_hands(rules, ["7H 2C", "7S"], names=["[/i]\x07", "[red]B"]).play(0).play(1)
    async with sit(game.slap(0)) as you:
        assert r"1 [/i]\x07 1 1 0 2 0 [/p]\x1b 2 [red]B 1 0 0 0 0" in await you.sees()


@run
async def test_names_stay_plain_text():
    pattern = slapkit.patterns.Doubles().named("[/p]\x1b")
    rules = slapkit.Rules(name="[/b]\x1b[2J", pattern=pattern)
    game = Game.from_hands(rules, ["7H 2C", "7S 9D"], names=["[/i]\x07", "[red]B"]).play(0).play(1)
    async with sit(game) as you:
        await you.press("space")
        screen = await you.sees()
        for text in (r"[/b]\x1b[2J", r"[/i]\x07", r"You slap the [/p]\x1b", "[red]B"):
            assert text in screen
        assert screen.isprintable()
        await you.press("question_mark")
        assert r"[/b]\x1b[2J The deal" in await you.sees()


@run
async def test_saving_leaves_other_files_alone_and_reports_failure(tmp_path):
    (tmp_path / "game-1.jsonl").write_text("notes")
    async with sit(Game.deal(presets.ers(), NAMES, seed=1), tmp_path) as you:
        await you.press("s", "enter", "s")
        assert slapkit.load(tmp_path / "game-2.jsonl") == you.game
        (tmp_path / "game-2.jsonl").write_text("more notes\n")
        await you.press("s", "s")
        *_, failure, success = await you.notices()
        assert failure.startswith("Not saved: ")
        assert success == f"Saved to {tmp_path / 'game-3.jsonl'}"
    assert (tmp_path / "game-1.jsonl").read_text() == "notes"
    assert (tmp_path / "game-2.jsonl").read_text() == "more notes\n"


def test_saving_leaves_another_games_time_alone(tmp_path):
    (tmp_path / "game-1.time").write_text("notes")
    assert Saver(tmp_path).save(Game.deal(presets.ers(), 2)).name == "game-2.jsonl"
    assert (tmp_path / "game-1.time").read_text() == "notes"


@pytest.mark.parametrize("turn", [0, 1, 25, 51])
def test_a_crowded_table_lists_you_and_the_turn(turn):
    view = Game.deal(presets.ers(), 52, seed=1, first=turn).view(0)
    rows = drawing.seats(view, 12).plain.splitlines()
    assert len(rows) == 12
    assert "Seat 0 " in rows[1]
    assert any(row.startswith(f"> Seat {turn} ") for row in rows)
    assert rows[-1] == "  and 42 more"


def test_a_long_pile_keeps_its_bottom_and_its_top():
    game = Game.deal(presets.snap(), 2, seed=1)
    for _ in range(30):
        game = game.apply(game.moves[0])
    pile = game.state.pile
    faces = cards.face_up(game.view(0), None, 78).plain.splitlines()[2]
    assert len(faces) <= 78
    assert faces.split() == [str(pile[0]), "…", *map(str, pile[-10:])]


def test_a_stall_skips_no_cards():
    table = Table(Game.deal(presets.beggar_my_neighbour(), 5, seed=1, first=1), STEADY)
    table.wait(600)
    assert len(table.view.pile) == 1


@pytest.mark.parametrize(
    ("argv", "complaint"),
    [
        (["poker"], "poker"),
        (["missing.toml"], "missing.toml"),
        (["broken.toml"], "not valid TOML"),
        (["slappy", "--players", "10"], "Slappy is for 2 to 9 players, not 10"),
        (["--players", "two"], "--players"),
        (["--level", "\x1b[2J"], "--level"),
        (["--resume", "missing.jsonl"], "missing.jsonl"),
        (["--resume", "broken.toml"], "broken.toml"),
        ([], "needs a terminal"),
    ],
)
def test_a_bad_start_is_one_line(argv, complaint, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: False)
    Path("broken.toml").write_text("pattern = ")
    with pytest.raises(SystemExit, match=r"1|2"):
        sys.exit(main(argv))
    (line,) = capsys.readouterr().err.splitlines()
    assert complaint in line
    assert line.isprintable()


@run
async def test_a_bot_can_stand_in_and_give_the_seat_back():
    async with sit(Game.from_hands(presets.ers(), ["7H 2C 3C", "8S 9D"], names=NAMES)) as you:
        await you.press("b", "enter")
        assert "A bot is playing for you" in await you.sees()
        you.wait(2.0)
        await you.press("b")
        you.wait(2.0)
        await you.press("enter")
        assert [entry.stand_in for entry in you.game.log] == [True, False, False]


@run
async def test_a_pause_hides_every_card_and_the_keys_fit():
    async with sit(Game.from_hands(presets.slappy(), ["7H 2C", "8S 9D"], names=NAMES)) as you:
        assert max(key.region.right for key in you.app.screen.query("FooterKey")) <= 80
        await you.press("h", "p")
        assert not re.search("[♥♠]", await you.sees())
        await you.press("p")
        assert "You play 7♥" in await you.sees()


@run
async def test_the_clock_of_a_turn_is_shown():
    game = Game.from_hands(presets.ers(), ["7H 2C", "8S 9D"], names=NAMES)
    async with sit(Table(game, STEADY, play_after=5)) as you:
        you.wait(2.0)
        assert "You have 3 s." in await you.sees()
        you.wait(3.0)
        assert "the table moved for you. You play 7♥." in await you.sees()


def test_a_game_with_a_plug_in_is_played_saved_and_resumed(start, tmp_path):
    (parts := tmp_path / "parts.py").write_text(
        "from slapkit.patterns import predicate\n"
        "@predicate(cards=1)\ndef seven(pile): return pile[-1].rank == '7'"
    )
    (rules := tmp_path / "house.toml").write_text('pattern = "seven"')
    game = start(rules, "--plugins", parts).table.host.game
    assert start("--resume", Saver(tmp_path).save(game), "--plugins", parts).table.host.game == game


def test_a_card_that_has_a_name_shows_no_suit_or_colour_of_its_own():
    rules = presets.slappy().evolve(card_names={"2H": "purple", "3H": "lime"})
    view = Game.from_hands(rules, ["2H 4C", "3H"]).play(0).view(0)
    shown = cards.face_up(view, None, 78) + drawing.seats(view, 12)
    assert re.findall("purple|lime|♥", shown.plain) == ["purple", "lime"]
    assert not [span for span in shown.spans if re.search("#b00000", str(span.style))]

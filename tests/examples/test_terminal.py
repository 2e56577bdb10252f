"""The terminal game, played through its keys. Time moves only when a test moves it."""

import asyncio
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import wraps
from pathlib import Path

import pytest

import slapkit
from slapkit import Game, Play, Source, presets
from slapkit.bots import HumanLike
from slapkit.events import Fouled, PileWon

pytestmark = pytest.mark.extras
pytest.importorskip("textual")

from textual.pilot import Pilot  # noqa: E402

from examples.terminal import drawing  # noqa: E402
from examples.terminal.__main__ import LEVELS, main, tables  # noqa: E402
from examples.terminal.app import SlapApp  # noqa: E402
from examples.terminal.table import LINGER, Table  # noqa: E402

NAMES = ["Player", "Bot 1"]
STEADY = HumanLike(reaction=1.0, spread=0.0, miss=0.0, wrong=0.0, pace=2.0)


class Person:
    """Sits at an 80x24 terminal, and owns the clock."""

    pilot: Pilot[None]

    def __init__(self, deals, logs: Path) -> None:
        self.now = 0.0
        self.app = SlapApp(deals, logs, lambda: self.now)

    @property
    def game(self) -> Game:
        return self.app.table.referee.game

    def wait(self, seconds: float) -> None:
        self.now += seconds
        self.app.tick()

    async def press(self, *keys: str) -> None:
        await self.pilot.press(*keys)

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
        deals = iter([Table(deals, STEADY, 0)])
    person = Person(deals, logs)
    async with person.app.run_test(size=(80, 24), notifications=True) as person.pilot:
        await person.sees()
        yield person


def run(test: Callable[..., Awaitable[None]]) -> Callable[..., None]:
    return wraps(test)(lambda **fixtures: asyncio.run(test(**fixtures)))


@pytest.mark.parametrize(("preset", "seed"), [("ers", 184), ("slappy", 0)])
@run
async def test_a_whole_game_is_played_saved_and_followed_by_another(preset, seed, tmp_path):
    rules = presets.ALL[preset]()
    async with sit(tables(rules, NAMES, LEVELS["normal"], seed), tmp_path) as you:
        for _ in range(1000):
            view = you.app.table.view
            if view.over:
                break
            if view.matches and view.may_slap:
                you.wait(0.5)
                await you.press("space")
            elif view.moves and not you.app.table.slapped:
                await you.press("hr"[view.tick % 2] if len(view.moves) > 1 else "enter")
            else:
                you.wait(LINGER)
        played = you.game
        assert played.winner == 0
        assert any(isinstance(e, PileWon) and e.matches and e.seat == 0 for e in played.history())

        await you.press("space", "enter", "s")
        assert "You win!" in await you.sees()
        assert slapkit.load(tmp_path / "game-1.jsonl") == played

        await you.press("n", "s")
        assert you.game == Game.deal(rules, NAMES, seed=seed + 1)
        assert slapkit.load(tmp_path / "game-2.jsonl") == you.game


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
        assert "Player slaps the sandwich and takes 4 cards. You: 0.40 s." in screen
        faces, _, marks = str(you.app.pile.content).splitlines()[1:]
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
        assert "Player is too late" in screen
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
        assert "Player slaps, but nothing matches. For wrong slap: Give 1 card" in screen
        assert "Player discards 1 card." in screen

        you.wait(0.5)  # The foul has not put the bot's card off.
        assert you.game.state.pile == slapkit.cards("QH 3S")
        you.wait(2.0)
        assert "The pile is yours" in await you.sees()
        await you.press("enter")
        assert "Player collects 3 cards." in await you.sees()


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
        await you.press("escape", "p", "space")
        you.wait(60)
        assert "7♥" not in await you.sees()
        await you.press("p")
        assert you.game == game
        you.wait(2.0)
        assert "7♥ 8♠" in await you.sees()


@run
async def test_names_stay_plain_text():
    pattern = slapkit.patterns.Doubles().named("[/p]\x1b")
    rules = slapkit.Rules(name="[/b]\x1b[2J", pattern=pattern)
    game = Game.from_hands(rules, ["7H 2C", "7S 9D"], names=["[/i]\x07", "[red]B"]).play(0).play(1)
    async with sit(game) as you:
        await you.press("space")
        screen = await you.sees()
        for text in (r"[/b]\x1b[2J", r"[/i]\x07 slaps the [/p]\x1b", "[red]B"):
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
    faces = drawing.pile(game.view(0), None, 78).plain.splitlines()[1]
    assert len(faces) <= 78
    assert faces.split() == [str(pile[0]), "…", *map(str, pile[-10:])]


def test_a_stall_skips_no_cards():
    table = Table(Game.deal(presets.beggar_my_neighbour(), 5, seed=1, first=1), STEADY, 0)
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
        ([], "needs a terminal"),
    ],
)
def test_a_bad_start_is_one_line(argv, complaint, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: False)
    Path("broken.toml").write_text("pattern = ")
    with pytest.raises(SystemExit, match="2"):
        main(argv)
    (line,) = capsys.readouterr().err.splitlines()
    assert complaint in line
    assert line.isprintable()

"""The terminal game on a real keyboard: keys that are held or in capitals, and quitting."""

import pytest

import slapkit
from slapkit import Game, LogError, cli, presets
from slapkit.bots import HumanLike
from slapkit.events import Fouled
from tests.apps.test_terminal import NAMES, resumed, run, sit
from tests.support.helpers import ROOT

pytestmark = pytest.mark.extras

from slapkit.apps.terminal import commentary, drawing  # noqa: E402
from slapkit.apps.terminal.held_keys import HeldKeys  # noqa: E402
from slapkit.apps.terminal.saving import Saver  # noqa: E402

STRICT = presets.ers(strict=True)


def laid(hands, rules=STRICT):
    return Game.from_hands(rules, hands.split("|"), names=NAMES)


def fouls(game):
    return sum(isinstance(event, Fouled) for event in game.history())


def acts_at(arrivals):
    """Return when the presses took effect, for a key that arrives at these hundredths."""
    keys, acted = HeldKeys(), []
    for step in range(500, 900):
        keys.tick(step / 100)
        if step - 500 in arrivals:
            keys.arrived("slap", step / 100, lambda at=step - 500: acted.append(at))
    return acted


@pytest.mark.parametrize(("delay", "every"), [(20, 3), (25, 4), (50, 9), (66, 4), (95, 3)])
def test_a_held_key_is_one_press_however_the_keyboard_repeats(delay, every):
    assert acts_at({0, *range(delay, 300, every)}) == [0]


def test_every_real_press_counts():
    assert acts_at({0, 15, 40, 200}) == [0, 15, 40, 200]
    assert acts_at({0, *range(50, 100, 3), 130}) == [0, 130]


@run
async def test_holding_space_while_cards_are_played_is_one_wrong_slap():
    async with sit(laid("2C 3C 4C 5C 6C|9S 7H 5D 3D").play(0)) as you:
        await you.pilot.press("space")
        you.wait(0.5)
        for _ in range(25):
            await you.pilot.press("space")
            you.wait(0.08)
        you.wait(0.2)
        assert len(you.game.state.pile) == 2
        assert fouls(you.game) == 1


@run
async def test_the_reserve_key_just_after_the_hand_key_is_not_taken_for_a_repeat():
    state = slapkit.State(hands=["", "8S 9D"], reserves=["7H 2C", "3D"])
    async with sit(Game.from_state(presets.slappy(), state, names=NAMES)) as you:
        await you.pilot.press("h")
        you.wait(0.05)
        await you.pilot.press("r")
        assert "You play 7♥" in await you.sees()


@run
async def test_a_real_second_slap_is_timed_from_the_key_and_beats_a_bot_that_was_due():
    async with sit(laid("7C 3C 4C 5C|7S 7H 5D 3D", STRICT).play(0)) as you:
        you.wait(1.9)
        await you.pilot.press("space")
        you.wait(0.1)  # The bot plays its seven.
        await you.sees()
        you.app.table.host.set_bot(1, HumanLike(reaction=0.45, spread=0, miss=0, wrong=0), at=2.0)
        you.wait(0.4)
        await you.pilot.press("space")
        you.wait(0.13)
        assert "You slap the doubles" in await you.sees()
        assert slapkit.summary(you.game).seats[0].slap_times == pytest.approx([0.4])


@run
async def test_a_slap_just_after_your_own_win_gets_no_message():
    async with sit(laid("7C 3C|7S 7H").play(0).play(1)) as you:
        await you.press("space")
        you.wait(0.2)
        await you.press("space")
        screen = await you.sees()
        assert ("You slap the doubles" in screen, "too late" in screen) == (True, False)


@run
async def test_a_wrong_slap_in_plain_ers_has_one_true_cost():
    async with sit(laid("7C 3C|8S 7H", presets.ers()).play(0)) as you:
        await you.press("space")
        screen = await you.sees()
        assert ("you sit out 3 more cards" in screen, "costs nothing" in screen) == (True, False)
        assert "!Player" in screen


def test_a_stand_ins_foul_is_not_put_down_to_the_person():
    host = slapkit.Host(laid("7C 3C|8S 7H").play(0), now=0)
    cursor = host.news(0).cursor
    host.set_bot(0, HumanLike(wrong=1, reaction=0.3, spread=0, pace=99), at=0)
    host.submit(slapkit.Play(1).aimed_at(1), at=0)
    host.advance(1, catch_up=True)
    told = [line.plain for line in commentary.tell(host.news(0, cursor), set())]
    assert "Your stand-in slaps, but nothing matches." in told


@run
async def test_letter_keys_work_with_caps_lock_and_quitting_asks_first(tmp_path):
    async with sit(laid("7C 3C|8S 7H").play(0), tmp_path) as you:
        await you.press("Q")
        assert "not saved" in await you.sees()
        await you.press("P")
        assert not you.app.table.host.paused
        await you.press("q")
        assert you.app.is_running
        assert not you.app._exit
        await you.press("S", "Q")
        assert you.app._exit
    assert slapkit.load(tmp_path / "game-1.jsonl").state.pile == slapkit.cards("7C")


def test_the_level_is_kept_with_a_saved_game(tmp_path):
    def level(*options):
        from slapkit.apps.terminal.command import open_table

        args = cli.parser().parse_args(["play", "--resume", str(path), *options])
        args.parts = ()
        open_table(args)
        return args.level

    path = ROOT / "tests/fixtures/release-0.5.0/terminal/game-1.jsonl"
    assert level() == "hard"
    path = Saver(tmp_path, "easy").save(laid("7C 3C|8S 7H"))
    assert (level(), level("--level", "hard")) == ("easy", "hard")
    path.with_suffix(".level").write_text("expert")
    with pytest.raises(LogError, match="pass --level"):
        level()
    path.with_suffix(".level").unlink()
    assert level() == "rival"


def test_a_game_whose_log_was_cut_short_goes_on_and_says_so(tmp_path):
    game = laid("7C 3C|8S 7H").play(0)
    path = Saver(tmp_path).save(game.play(1))
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.warns(slapkit.LogWarning, match="cut short"):
        assert resumed(path).host.game.state.pile == game.state.pile


def test_the_results_give_the_best_time_the_usual_time_and_the_misses():
    game = laid("7C 8C 9C 2C 5D|7S 8S 9S 2S 3D")
    host = slapkit.Host(game, now=0, play_after=None)
    for pile, seconds in enumerate([0.9, 0.3, 0.4, None]):
        for _ in range(2):
            seat = host.game.turn
            host.submit(slapkit.Play(seat).aimed_at(host.game.state.tick), at=pile * 10)
        if seconds:
            host.submit(slapkit.Slap(0).aimed_at(host.game.state.tick), at=pile * 10 + seconds)
            host.advance(pile * 10 + 2)
    game = host.game.play(host.game.turn)
    said = drawing.how_you_did(slapkit.summary(game).seats[0]).plain
    assert said == "Your best slap: 0.30 s. Usually: 0.40 s. You missed 1 of 4 matches."

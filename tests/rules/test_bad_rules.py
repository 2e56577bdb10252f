"""Bad counts, packs, effects and triggers are refused, and doubtful rules are warned of."""

import itertools
import pickle
import re
import sys
import textwrap
import tomllib

import attrs
import pytest

from slapkit import (
    Challenge,
    ChallengePolicy,
    Effect,
    Game,
    Penalty,
    Rules,
    RulesError,
    SlapkitError,
    Trigger,
    dumps,
    effects,
    from_data,
    limits,
    loads,
    patterns,
    penalties,
    presets,
    triggers,
)
from slapkit.effects import GivePile, Pay, Reverse, Shuffle, Skip, Win
from slapkit.events import Played
from slapkit.patterns import Count, OnTop
from slapkit.testing import RulesCheckFailed, check_rules
from slapkit.triggers import OnPileWon, OnPlay
from tests.support.helpers import ERS, hands, table

NAMES = {
    **{
        name: getattr(m, name)
        for m in (patterns, penalties, effects, triggers)
        for name in m.__all__
    },
    "ERS": ERS,
    "IRISH": presets.irish_snap(),
    "SNAP": presets.classic_snap(),
    "TOTEM": presets.totem(),
    "repeat": itertools.repeat,
}

BAD_VALUES = {
    "Count('A ' * 1001)": "ranks can be at most 1,000",
    "Count(repeat('A'))": "ranks can be at most 1,000",
    "Count('')": "at least one rank",
    "Count('A 2 JK')": "joker cannot be called",
    "Count('A 2 X')": "unknown rank 'X'",
    "Count(within=-1)": "at least 0",
    "Count().call(0)": "at least 1",
    "OnTop('*X')": r"a suit \(\*H\)",
    "OnTop('green')": "red or black",
    "ERS.evolve(pack='')": "pack is empty",
    "ERS.evolve(pack=[])": "pack is empty",
    "ERS.evolve(pack='AS')": "with 1 card there are too few for two players",
    "ERS.evolve(pack='A 2 ZZ')": "unknown card or rank 'ZZ'",
    "ERS.evolve(pack='AS ' * 5201)": "at most 5,200",
    "ERS.evolve(pack='A ' * 1301)": "at most 5,200",
    "ERS.evolve(pack=repeat('AS'))": "at most 5,200",
    "ERS.evolve(pack='AS ' * 53, decks=100)": "times decks, can be at most 5,200",
    "ERS.evolve(triggers=[OnPileWon(Win())] * 101)": "at most 100",
    "ERS.evolve(time_limit=0)": "at least",
    "ERS.evolve(time_limit=float('inf'))": "finite",
    "ERS.evolve(contest='slowest')": "Contest.LAST_TAKES",
    "ERS.evolve(extras='eaten')": "Extras.PUT_AWAY",
    "ERS.evolve(joining=True)": "needs slap_in",
    "OnPileWon([])": "at least one effect",
    "OnPileWon([Win()] * 1001)": "at most 1,000",
    "ERS.evolve(triggers=[OnPileWon([Win()] * 501)] * 2)": "at most 1,000 effects in all",
    "GivePile(-1)": "no seat -1",
    "Pay(1, -1)": "no seat -1",
    "Pay(1, 'floor')": "Place.DISCARDS",
    "Skip(0)": "at least 1",
    "Skip(2**53)": "at most",
    "PayEach(0)": "at least 1",
    "Lockout(lasting=True)": "needs cards",
}

BAD_TYPES = {
    "Count(7)": "list or a tuple",
    "ERS.evolve(pack=52)": "list or a tuple",
    "ERS.evolve(pack=[1, 2])": "must be text",
    "ERS.evolve(triggers=OnPileWon(Win()))": "list or a tuple",
    "ERS.evolve(triggers=[Reverse()])": "must be a Trigger",
    "ERS.evolve(time_limit='5m')": "must be a number",
    "ERS.evolve(blunder=GivePile())": "must be a Penalty",
    "OnPileWon(Shuffle)": r"write Shuffle\(",
    "OnPileWon(Burn())": "use one from slapkit.effects",
    "OnPileWon('shuffle')": "use one from slapkit.effects",
    "OnPlay('8', Reverse())": "must be a Pattern",
    "GivePile('Ada')": "whole number",
    "Pay(1, 1.5)": "if not to a seat",
    "Skip(1.5)": "whole number",
    "Shuffle('yes')": "True or False",
}


@pytest.mark.parametrize(
    ("code", "words", "familiar"),
    [(*case, ValueError) for case in BAD_VALUES.items()]
    + [(*case, TypeError) for case in BAD_TYPES.items()],
)
def test_bad_input_is_refused(code, words, familiar):
    with pytest.raises(SlapkitError, match=words) as caught:
        eval(code, NAMES)
    assert isinstance(caught.value, familiar)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('pack = ""', "pack is empty"),
        ('pattern = { kind = "count", ranks = "A JK" }', "pattern.*joker cannot be called"),
        ('triggers = ["on_pile_won"]', r"triggers\[0\].*'effect' is missing"),
        ('triggers = [{ kind = "on_pile_won", effect = "shufle" }]', "did you mean 'shuffle'"),
        (
            'triggers = [{ kind = "on_pile_won", effect = { kind = "give_pile", to = -1 } }]',
            r"triggers\[0\].*no seat -1",
        ),
        ('wrong_slap = "reverse"', "wrong_slap.*unknown penalty kind"),
    ],
)
def test_a_rules_file_is_refused_likewise(line, words):
    with pytest.raises(RulesError, match=words):
        from_data(tomllib.loads(f'extends = "ers"\n{line}'), Rules)


def test_the_limits_themselves_are_allowed():
    share = limits.MAX_EFFECTS // limits.MAX_TRIGGERS
    rules = ERS.evolve(
        pattern=Count("A " * limits.MAX_COUNT),
        pack="AS " * limits.MAX_PACK,
        triggers=[OnPileWon([Reverse()] * share)] * limits.MAX_TRIGGERS,
    )
    game = Game.deal(rules, 2, seed=1).play(0).slap(1)
    assert game.view(None).hand_sizes == (2599, 2601)
    assert loads(dumps(game)) == game


@attrs.frozen
class OnEight(Trigger):
    """Gives any answer that a test likes."""

    answer: object

    def effects(self, cue):
        return self.answer if cue.pile[-1].rank == "8" else ()


@attrs.frozen
class Fine(Penalty):
    answer: object

    def sanctions(self, foul):
        return self.answer


@attrs.frozen
class Teleport(Effect):
    pass


def refused_with_the_game_intact(game, act, words):
    before = pickle.dumps(game.state), len(game.log)
    with pytest.raises(RulesError, match=words):
        act(game)
    assert (pickle.dumps(game.state), len(game.log)) == before
    assert hands(game.leave(1)) == "3C||5S"


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (None, "effects of OnEight must be a list or a tuple, not None"),
        (Reverse(), "effects of OnEight must be a list or a tuple"),
        ("reverse", "effects of OnEight must be a list or a tuple"),
        ([Reverse], r"write Reverse\("),
        ([penalties.Burn()], "use one from slapkit.effects"),
        ([Pay(1, 0), Teleport()], "must answer with effects from slapkit.effects"),
        (itertools.repeat(Reverse()), "effects of OnEight can be at most 1,000"),
        ([Pay(1, 0), Pay(1, 3)], "OnEight.*seat 3, which does not exist"),
        ([Reverse(), GivePile(3)], "OnEight.*seat 3, which does not exist"),
    ],
)
def test_a_triggers_wrong_answer_is_refused(answer, words):
    game = table("2C 3C|8H 4D|5S", "p0", triggers=[OnEight(answer)])
    refused_with_the_game_intact(game, lambda game: game.play(1), words)


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ([Pay(1, 0), Win()], "must answer with GivePile, Pay, Lock, Remove"),
        ([GivePile(3)], "seat 3, which does not exist"),
    ],
)
def test_a_penalty_may_answer_only_with_sanctions_for_real_seats(answer, words):
    game = table("2C 3C|8H 4D|5S", "p0", blunder=Fine(answer))
    refused_with_the_game_intact(game, lambda game: game.blunder(1), words)


@attrs.frozen
class TipsTheSeatBefore(Trigger):
    def effects(self, cue):
        yield Pay(1, cue.event.seat - 1)


@attrs.frozen
class FeedsTheSeatBefore(Penalty):
    def sanctions(self, foul):
        return [GivePile(foul.seat - 1)]


@attrs.frozen
class ChallengesForTheSeatBefore(ChallengePolicy):
    def after_play(self, flip):
        return Challenge(flip.seat - 1, 1)


@pytest.mark.parametrize(
    "part",
    [
        {"triggers": [TipsTheSeatBefore()]},
        {"missed_slap": FeedsTheSeatBefore()},
        {"challenge": ChallengesForTheSeatBefore()},
    ],
)
def test_a_plug_in_that_names_no_seat_is_blamed_and_not_the_player(part):
    state = table("2C 3C|4D").state.evolve(pile="7H 7S")
    game = Game.from_state(ERS.evolve(**part), state)
    with pytest.raises(RulesError, match="no seat -1"):
        game.allows(game.moves[0])


@attrs.frozen
class AnswersWithWhatItWasTold(Trigger, Penalty):
    def effects(self, cue):
        return cue.state if cue.previous else [cue]

    def sanctions(self, foul):
        return [foul]


@pytest.mark.parametrize("top_player", [None, 1])
@pytest.mark.parametrize("seat", [0, 1])
def test_a_wrong_answer_gives_away_neither_hands_nor_the_secret(seat, top_player):
    part = AnswersWithWhatItWasTold()
    state = table("2C 3C|4D").state.evolve(pile="7H", top_player=top_player, secret="hush")
    game = Game.from_state(ERS.evolve(triggers=[part], out_of_turn=part), state)
    with pytest.raises(RulesError) as caught:
        game.play(seat)
    assert not re.search("hush|3C|4D", str(caught.value))


def test_a_huge_skip_costs_no_more_than_a_small_one():
    def lines_run(count):
        game = table("8H 2C|3C|4C", triggers=[OnPlay(OnTop("8"), Skip(count))])
        game.play(0)  # Fills the caches.
        lines, usual = itertools.count(), sys.gettrace()

        def trace(*_):
            assert next(lines) < 10_000
            return trace

        sys.settrace(trace)
        try:
            game.play(0)
        finally:
            sys.settrace(usual)
        return next(lines)

    assert lines_run(10**9) == lines_run(1)


DOUBTFUL = {
    "IRISH.evolve(wrong_slap=Burn())": "wrong_slap takes cards from the offender",
    "IRISH.evolve(out_of_turn=GiveCards())": "out_of_turn takes cards",
    "IRISH.evolve(goal='one_loser', missed_slap=Discard())": "missed_slap takes cards",
    "IRISH.evolve(blunder=TakePile() + FromNth(2, PayEach()))": "blunder takes",
    "IRISH.evolve(wrong_slap=Lockout())": "lockout is a reward",
    "IRISH.evolve(triggers=[OnPileWon(Lock())])": "lockout is a reward",
    "IRISH.evolve(triggers=[OnSlap(Doubles(), Win())])": "trigger on_slap never fires",
    "IRISH.evolve(goal='all_cards')": "helps them to the goal all_cards",
    "IRISH.evolve(goal='last_with_cards')": "helps them to the goal last_with_cards",
    "IRISH.evolve(contest='first_wins')": "set contest to last_takes",
    "ERS.evolve(pattern=Doubles() | Joker())": r"Joker\(\) can never match.*set jokers",
    "ERS.evolve(pack='A 2 3 4 5 6 7 J Q')": r"Marriage\(\) can never match",
    "ERS.evolve(pattern=Doubles(), pack='AS 2S 3S')": r"Doubles\(\) can never match",
    "ERS.evolve(pattern=Sandwich(51))": "Sandwich.* can never match",
    "ERS.evolve(pattern=SumToTen(), pack='6 7 8 9')": "SumToTen.* can never match",
    "ERS.evolve(pattern=AddToTen(8))": "AddToTen.* can never match",
    "ERS.evolve(pattern=Run(), pack='2 4 6 8')": "Run.* can never match",
    "ERS.evolve(pattern=Flush(14))": "Flush.* can never match",
    "ERS.evolve(pattern=OnTop('QS QS').named('twins'))": "OnTop.* can never match",
    "ERS.evolve(pattern=OnTop('red'), pack='AS 2C')": "OnTop.* can never match",
    "ERS.evolve(pattern=Count('A 2'), pack='J Q K')": "Count.* can never match",
    "ERS.evolve(triggers=[OnPlay(Joker(), Reverse())])": r"Joker\(\) can never match",
    "ERS.evolve(triggers=[OnPileWon(Pay(1, 2))])": "seat 2.*fewer than 3 players",
    "ERS.evolve(triggers=[OnPileWon(For(3, Lock()))])": "for names seat 3.*fewer than 4 players",
    "ERS.evolve(wrong_slap=PoolPile())": "set own_piles",
    "ERS.evolve(triggers=[OnPileWon(For('next', Pool()))])": "set own_piles",
    "ERS.evolve(triggers=[OnPileWon(Score())])": "set points_to_win",
    "ERS.evolve(wrong_slap=LosePoints())": "set points_to_win",
    "ERS.evolve(points_to_win=5, wrong_slap=LosePoints())": "nothing scores",
    "ERS.evolve(points_to_win=5, triggers=[OnPileWon(Score(-1))])": "nothing scores",
    "ERS.evolve(card_names={'JK': 'gorilla'})": "'gorilla' is for JK, which is not in the pack",
    "ERS.evolve(card_names={'*D': 'figs'}, pattern=Doubles(), pack='AS AC')": "'figs' is for",
    "SNAP.evolve(pattern=Count())": "counts the cards",
    "SNAP.evolve(pattern=AnyPair() | TopBottom().named('x'))": "reads the bottom card",
    "SNAP.evolve(pattern=AnyPair('card'))": "AnyPair.* can never match",
    "SNAP.evolve(pattern=SuitTotal(), pack='6 7 K')": "SuitTotal.* can never match",
    "SNAP.evolve(pattern=SuitTotal(56))": "SuitTotal.* can never match",
    "SNAP.evolve(pattern=Anywhere('JK') & AnyPair())": "Anywhere.* can never match",
    "TOTEM.evolve(contest='wins_matched')": "set contest to duel",
    "TOTEM.evolve(contest='first_wins')": "set contest to duel",
    "TOTEM.evolve(wrong_slap=PoolPile())": "wrong_slap takes cards",
    "TOTEM.evolve(goal='all_cards')": "Under duel.*helps them to the goal all_cards",
    "TOTEM.evolve(triggers=[OnSlap(AnyPair(), Skip())])": "never fires under duel",
}

SOUND = [
    "TOTEM.evolve(wrong_slap=Lockout())",
    "TOTEM.evolve(goal='slap_out', slap_in=False)",
    "SNAP.evolve(pattern=AnyPair('card') | SuitTotal(110), decks=2)",
    "SNAP.evolve(time_limit=60, triggers=[OnPileWon(Pay(1, 'pile'))])",
    "ERS.evolve(points_to_win=5, triggers=[OnPileWon(For('others', Score()))])",
    "ERS.evolve(card_names={'JK': 'gorilla', '*D': 'figs', 'QS': 'witch'}, jokers=1)",
    "IRISH.evolve(contest='first_wins', pattern=Never())",
    "IRISH.evolve(wrong_slap=ForfeitPile() + FromNth(3, Eject()))",
    "ERS.evolve(wrong_slap=Burn() + Lockout(), triggers=[OnSlap(Doubles(), Win())])",
    "ERS.evolve(pattern=Joker(), pack='A JK')",
    "ERS.evolve(pattern=Doubles() & ~Joker())",
    "ERS.evolve(pattern=Doubles(), pack='AS 2S 3S', decks=2)",
    "ERS.evolve(pattern=Sandwich(50) | Flush(13) | Run(14) | AddToTen(7))",
    "ERS.evolve(pattern=Run(wrap=True), pack='K A 2')",
    "ERS.evolve(triggers=[OnPileWon(Pay(1, 1))])",
]


@pytest.mark.parametrize(("code", "words"), DOUBTFUL.items())
def test_rules_that_nobody_could_mean_get_one_warning(code, words):
    (warning,) = eval(code, NAMES).warnings()
    assert re.search(words, warning)


@pytest.mark.parametrize("code", SOUND)
def test_their_sound_neighbours_get_none(code):
    assert eval(code, NAMES).warnings() == ()


@pytest.mark.parametrize("preset", presets.ALL.values())
def test_no_preset_gets_a_warning_whatever_its_options(preset):
    options = preset.__kwdefaults__ or {}
    for values in itertools.product([False, True], repeat=len(options)):
        assert preset(**dict(zip(options, values, strict=True))).warnings() == ()


CALLS = itertools.count()


@attrs.frozen
class EveryThirdCue(Trigger):
    def effects(self, cue):
        return [Reverse()] if next(CALLS) % 3 == 0 else []


@attrs.frozen
class AssumesACard(Trigger):
    def effects(self, cue):
        return [Skip()] if cue.event.card.rank == "8" else []


@attrs.frozen
class PaysPastTheLastSeat(Trigger):
    def effects(self, cue):
        yield Pay(1, cue.event.seat + 1)


@attrs.frozen
class ForgetsToAnswer(Trigger):
    def effects(self, cue):
        if isinstance(cue.event, Played):
            return ()


@attrs.frozen
class Sound(Trigger):
    rank: str = "7"

    def effects(self, cue):
        if cue.previous is not None and cue.event.card.rank == self.rank:
            yield from (GivePile(cue.previous), Reverse(), Shuffle(whole_hand=True))


@pytest.mark.parametrize(
    ("trigger", "words", "reproduces"),
    [
        (EveryThirdCue(), "impure", None),
        (AssumesACard(), "AttributeError", AttributeError),
        (PaysPastTheLastSeat(), "does not exist", RulesError),
        (ForgetsToAnswer(), "must be a list or a tuple, not None", RulesError),
    ],
)
def test_check_rules_catches_a_broken_trigger(trigger, words, reproduces):
    rules = ERS.evolve(triggers=[trigger])
    with pytest.raises(RulesCheckFailed, match=words) as caught:
        check_rules(rules)
    code = textwrap.dedent(str(caught.value).rpartition(":\n")[2])
    assert 0 < code.count("game.apply") <= 20
    if reproduces:
        with pytest.raises(reproduces):
            exec(code, {"rules": rules})


def test_check_rules_passes_a_sound_trigger():
    assert check_rules(ERS.evolve(triggers=[Sound()]), games=8) is None

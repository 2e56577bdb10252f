"""What a user's own parts are told, and what is said of them."""

import gettext
import pickle
import warnings
from random import Random

import attrs
import pytest

import slapkit
from slapkit import (
    Game,
    InvalidValue,
    Match,
    Pattern,
    Rules,
    RulesError,
    State,
    Trigger,
    dumps,
    dumps_rules,
    from_data,
    loads,
    loads_rules,
    presets,
    simulate,
    to_data,
)
from slapkit.bots import HumanLike
from slapkit.effects import Score, Win
from slapkit.patterns import AddToTen, Count, Doubles, Flush, Joker, Sandwich, SumToTen, predicate
from slapkit.testing import check_rules
from tests.support import twins
from tests.support.helpers import ERS, table


@predicate(cards=2, seconds_to_see=0.3)
def two_reds(top):
    """The top two cards are red, such as a king and a queen of hearts."""
    first, second = top
    return first.red and second.red


@predicate
def flush(pile):
    return pile[-1].red


@predicate
def seven(pile):
    return pile[-1].rank == 7


def test_a_predicate_is_given_just_its_cards_and_its_match_has_them():
    assert [two_reds(pile) for pile in ("", "2H", "2H 3C", "3C 2H 2D")] == [0, 0, 0, 1]
    assert two_reds.matches("3C 2H 2D") == (Match("two_reds", [1, 2]),)
    assert pickle.loads(pickle.dumps(two_reds)) == two_reds
    assert not two_reds.can_match(slapkit.cards("2H"))


@pytest.mark.parametrize("options", [{"cards": 0}, {"cards": "2"}, {"seconds_to_see": -1}])
def test_a_predicates_options_are_checked(options):
    with pytest.raises(RulesError, match=f"{min(options)} in @predicate"):
        predicate(**options)


@pytest.mark.parametrize("preset", [presets.totem, presets.classic_snap])
def test_a_bare_predicate_cannot_start_a_game_in_which_its_cards_decide(preset):
    rules = preset().evolve(pattern=Doubles() | (flush & Joker()).named("x"))
    for start in (Game.deal, Game.from_hands, Game.from_state):
        argument = {Game.deal: 2, Game.from_hands: ["2C", "3C"]}.get(start, State(hands=["2C"] * 2))
        with pytest.raises(RulesError, match=r"flush does not say .* @predicate\(cards=N\)"):
            start(rules, argument)
    assert Game.deal(preset().evolve(pattern=two_reds & ~flush), 2).turn == 0


def test_saved_rules_say_that_they_need_a_plug_in_with_a_built_ins_name():
    rules = ERS.evolve(pattern=Doubles() | flush)
    readers = [
        lambda **given: loads_rules(dumps_rules(rules), **given),
        lambda **given: loads_rules(dumps_rules(rules, "json"), "json", **given),
        lambda **given: from_data(to_data(rules), Rules, **given),
    ]
    for read in readers:
        assert read(plugins=[flush]) == rules
        with pytest.raises(RulesError, match="need plug-ins of the kinds 'flush'"):
            read()


def test_a_log_of_a_built_in_stays_so_when_a_plug_in_has_its_name():
    game = Game.deal(ERS.evolve(pattern=Flush()), 2)
    assert loads(dumps(game), plugins=[flush]) == game


def delay(pattern, hands, **settings):
    view = table(hands, "p0 p1", pattern=pattern, slap_in=True).view(0)
    return HumanLike(miss=0, **settings).decide(view, Random(1)).delay


def test_a_hard_pattern_never_makes_a_bot_quicker_at_the_others():
    alone = delay(Doubles(), "7H|7S")
    assert delay(Doubles() | two_reds, "7H|7S") == alone
    assert delay(Doubles() | two_reds, "7H|7S", effort={"two_reds": 1.0}) == alone
    assert delay(Doubles() | two_reds, "7H|7D") == alone, "the easiest match counts"
    assert delay(Doubles() | two_reds, "7H|2D") == pytest.approx(alone + 0.3)
    assert delay((Doubles() | two_reds).named("x") & ~Joker(), "7H|2D") == pytest.approx(
        alone + 0.3
    )
    assert delay(SumToTen().named("tens"), "7H|3S") == delay(SumToTen(), "7H|3S") > alone


@pytest.mark.parametrize("name", ["jack_or_joker", "on_top", "doubles_and_run", "any_pair"])
def test_a_name_is_said_as_given(name):
    game = table("JK 2C|3C", "p0 s1", pattern=Joker().named(name))
    assert f"slaps the {name.replace('_', ' ')} and" in game.narrate()[0]


class Club(Sandwich):
    """A king lies between two clubs."""

    def matches(self, pile):
        return (Match(self.name, [len(pile) - 1]),) if pile else ()


class Plain(AddToTen):
    def matches(self, pile):
        return super().matches(pile)


class Longer(Count):
    def describe(self):
        return super().describe() + " Shout it."


def test_the_sheet_has_your_own_sentence_as_you_wrote_it():
    pattern = Club() | two_reds | Plain() | Longer("A K") | Joker()
    sheet = ERS.evolve(pattern=pattern, card_names={"K": "taco", "JK": "cat"}).describe()
    assert "- club: A king lies between two clubs.\n" in sheet
    assert "such as a king and a queen of hearts.\n" in sheet
    assert "- plain: Plain.\n" in sheet
    assert "each new pile). Shout it.\n" in sheet
    assert '- joker: The top card is "cat".\n' in sheet
    assert "slaps the plain and" in table("10C 2C|3C", "p0 s1", pattern=Plain()).narrate()[0]
    assert ERS.evolve(pattern=Club(gap=99) & Joker(), jokers=1).warnings() == ()


def test_your_own_penalty_that_burns_is_a_reward_when_shedding():
    (warning,) = presets.irish_snap().evolve(wrong_slap=twins.Burn()).warnings()
    assert "wrong_slap takes cards from the offender" in warning


@attrs.frozen
class Rare(Trigger):
    def effects(self, cue):
        if len(cue.pile) == 30:
            yield Win()


@attrs.frozen
class Scores(Trigger):
    possible_effects = (Score(),)

    def effects(self, cue):
        yield Score()


def test_a_trigger_that_declares_nothing_may_be_what_ends_the_game():
    rules = presets.irish_snap().evolve(pattern=twins.Never(), goal="slap_out")
    assert "cannot end" in rules.warnings()[0]
    assert rules.evolve(triggers=[Rare()]).warnings() == ()


def test_a_part_that_raises_breaks_neither_the_sheet_nor_the_warnings():
    @predicate
    def broken(pile):
        raise KeyError

    rules = presets.fruit_bell().evolve(pattern=broken)
    assert ("- broken: Broken." in rules.describe(), rules.warnings()) == (True, ())


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"pattern": Doubles() | seven}, "seven never did anything in 3 games. Check its code"),
        ({"triggers": [Scores()]}, r"Scores\(\) never did anything .* set points_to_win"),
        ({"wrong_slap": twins.PoolPile()}, r"PoolPile\(\) never did anything .* set own_piles"),
    ],
)
def test_check_rules_says_when_a_part_never_did_anything(changes, words):
    with pytest.warns(UserWarning, match=words):
        check_rules(ERS.evolve(hand_size=6, **changes), games=3)


def test_check_rules_is_silent_when_every_part_does_something():
    rules = twins.twinned(presets.slapjack()).evolve(triggers=[Scores()], points_to_win=99)
    own = {"pattern": rules.pattern, "wrong_slap": rules.wrong_slap, "triggers": rules.triggers}
    with warnings.catch_warnings(action="error"):
        check_rules(ERS.evolve(points_to_win=99, **own), games=3)


def test_a_report_has_a_row_for_every_pattern():
    def rows(rules):
        return simulate(rules, [HumanLike()] * 2, games=2, seed=1, max_actions=300)

    assert rows(ERS.evolve(pattern=Doubles() | seven)).piles_by_pattern[-1] == ("seven", 0)
    assert rows(presets.beggar_my_neighbour()).piles_by_pattern == ()
    irish = rows(presets.irish_snap())
    counts = dict(irish.piles_by_pattern)
    assert counts.keys() == {"count", "doubles"}
    assert 0 < max(counts.values()) <= irish.piles_by_lost_race + 2 <= sum(counts.values()) + 2


@attrs.frozen
class Valued(Pattern):
    values: dict

    def matches(self, pile):
        return ()


def test_a_field_that_cannot_be_hashed_is_named():
    with pytest.raises(RulesError, match=r"the field values of Valued .* a tuple of pairs"):
        Doubles() | ~Valued({"K": 10})


def test_a_lambda_needs_a_name():
    red = predicate(lambda pile: pile[-1].red)
    for use in (lambda: Rules(pattern=red), lambda: Doubles() | red, lambda: ~red):
        with pytest.raises(RulesError, match=r"a lambda has no name .*\.named"):
            use()
    assert "- red card: Red card.\n" in Rules(pattern=red.named("red_card")).describe()


def test_a_chosen_deal_has_a_secret_that_depends_on_its_hidden_cards():
    def secret(*hands):
        return Game.from_hands(presets.classic_snap(), hands).state.secret

    assert secret("2C 3C", "4C") == secret("2C 3C", "4C") != secret("2C 5C", "4C")
    assert len(secret("2C 3C", "4C")) == 64


class Catalogue(gettext.NullTranslations):
    """Has one form for every number, as Japanese does, and gives English where it has no text."""

    def __init__(self, **texts):
        super().__init__()
        self.texts = texts

    def gettext(self, message):
        return next((text for word, text in self.texts.items() if word in message), message)

    def ngettext(self, one, many, n):
        return self.gettext(one)


def test_an_unfinished_catalogue_gives_right_english():
    game = table("7H 2C|7S 9D", "p0 p1 s0")
    assert game.narrate(translations=Catalogue()) == game.narrate()


@pytest.mark.parametrize("text", ["{nmae} slaps", "{0}", "{name", "{name.x}"])
@pytest.mark.parametrize("word", ["slaps", "others"])
def test_a_mistyped_blank_is_our_own_error(word, text):
    with pytest.raises(InvalidValue, match="has a mistyped blank: it may use"):
        table("7H 2C|7S 9D", "p0 p1 s0").narrate(translations=Catalogue(**{word: text}))


def test_an_option_that_a_subclass_would_silently_ignore_is_refused():
    with pytest.raises(RulesError, match="gap in Wide would be ignored"):

        class Wide(Sandwich):
            gap = 3


@attrs.frozen
class Total(Pattern):
    total: int

    def matches(self, pile):
        found = sum(card.rank.number for card in pile) == self.total
        return (Match(self.name, range(len(pile))),) * found

    def say(self, cards, card_names):
        return f"total of {self.total}"


@pytest.mark.parametrize("pattern", [Total(5) | Total(6), Total(6) | Total(5)])
def test_the_pattern_that_matched_is_the_one_that_speaks(pattern):
    assert "the total of 5 " in table("2H 2C|3H 2D", "p0 p1 s0", pattern=pattern).narrate()[0]


def test_a_not_cannot_be_read_as_covering_the_other_side():
    assert (
        (~Joker() & Doubles()).describe().endswith("it is not true that the top card is a joker.")
    )


def test_a_file_that_lists_its_plug_ins_keeps_its_built_ins():
    rules = ERS.evolve(pattern=Flush() | two_reds)
    assert loads_rules(dumps_rules(rules), plugins=[flush, two_reds]) == rules


@attrs.frozen
class RedOnly(Pattern):
    """Doubles, with a red card on top."""

    parts: tuple[Pattern, ...] = (Doubles(),)

    def matches(self, pile):
        found = [match for part in self.parts for match in part.matches(pile)]
        return [Match("red_pair", match.positions) for match in found if pile[-1].red]


def test_a_field_called_parts_is_the_plug_ins_own_business():
    rules = ERS.evolve(pattern=RedOnly() | Joker())
    assert [rules.pattern(pile) for pile in ("7H 7C", "7C 7H")] == [False, True]
    assert loads_rules(dumps_rules(rules), plugins=[RedOnly]) == rules
    assert "red only: Doubles, with a red" in ERS.evolve(pattern=RedOnly()).describe()


def test_a_match_is_called_by_its_own_name():
    assert [why.words for why in Rules(pattern=RedOnly()).explain("7C 7H")] == ["red pair"]


def test_a_subclass_that_only_declares_keeps_its_parents_sentence():
    assert type("Own", (RedOnly,), {"is_condition": False})().describe() == RedOnly().describe()

import gettext
from importlib.resources import files

import pytest
from hypothesis import given
from hypothesis import strategies as st

from slapkit import Game, InvalidValue, narrate, testing
from slapkit import events as ev
from slapkit.patterns import Doubles
from slapkit.penalties import GiveCards
from tests.support.helpers import ERS, run, table

FRENCH = gettext.translation("slapkit", files("slapkit") / "locale", ["fr"])


def told(hands, script, **changes):
    game = Game.from_hands(ERS.evolve(**changes), hands.split("|"), names=["Ada", "Bo"])
    return run(game, script)


def test_a_seat_is_spoken_to_in_the_second_person():
    game = told("2C 7H 7D 8C|5S 4S 9D", "p0 p1 p0 p1 p0 s1")
    assert game.narrate(you=1) == ("You slap the sandwich and take 5 cards.",)
    assert game.view(0).narrate(you=0) == ("Bo slaps the sandwich and takes 5 cards.",)


def test_a_gift_is_told_to_its_giver_its_receiver_and_a_watcher():
    game = told("2C 3C|9D 4D 5D", "p0 s1", wrong_slap=GiveCards(2))
    assert [game.narrate(you=seat)[1] for seat in (1, 0, None)] == [
        "You give 2 cards to Ada.",
        "Bo gives 2 cards to you.",
        "Bo gives 2 cards to Ada.",
    ]


def test_french_has_its_own_plurals_cards_and_names_of_matches():
    game = told("JH 2C|JS 9D", "p0 p1 s0")
    assert narrate(game.history(), game.names, you=0, translations=FRENCH) == (
        "Vous jouez V♥.",
        "Vous lancez un défi\u00a0: 1 chance pour répondre.",
        "Bo joue V♠.",
        "Bo lance un défi\u00a0: 1 chance pour répondre.",
        "Vous tapez (paire et dessus-dessous) et prenez 2 cartes.",
    )
    assert game.view(1).narrate(translations=FRENCH) == game.narrate(translations=FRENCH)


def test_a_users_own_match_is_looked_up_in_their_catalogue():
    class Own(gettext.NullTranslations):
        def gettext(self, message):
            return {"two of a kind": "deux pareilles"}.get(message) or super().gettext(message)

    (own := Own()).add_fallback(FRENCH)
    game = told("7H 2C|7S 9D", "p0 p1 s0", pattern=Doubles().named("two_of_a_kind"))
    assert game.narrate(translations=own) == ("Ada tape (deux pareilles) et prend 2 cartes.",)


@given(testing.games(testing.rules(allow_own_piles=True)))
def test_every_event_is_told_in_each_person_and_language(game):
    for event in game.history():
        tellings = [
            narrate([event], game.names, you=you, translations=translations, rules=game.rules)
            for you in (None, event.seat)
            for translations in (None, FRENCH)
        ]
        if isinstance(event, ev.TurnPassed):
            assert tellings == [()] * 4
        else:
            impersonal = isinstance(event, ev.Reversed | ev.Skipped | ev.TimeCalled)
            assert len(set(tellings)) == (2 if impersonal else 4)


def test_names_stay_text_and_repeated_ones_are_told_apart():
    game = Game.from_hands(ERS, ["2C", "3C", "4C"], names=["Sam", "{count} %s", "Sam"])
    assert narrate(run(game, "p0 p1 p2").history(), game.names)[:3] == (
        "Sam (seat 0) plays 2♣.",
        "{count} %s plays 3♣.",
        "Sam (seat 2) plays 4♣.",
    )


@pytest.mark.parametrize(
    ("names", "labels"),
    [
        (["Ada", "Ada", "Ada (seat 1)"], ["Ada (seat 0)", "Ada (seat 1)", "Ada (seat 1) (seat 2)"]),
        (["", " ", "\u200b"], ["Seat 0", "Seat 1", "Seat 2"]),
        (["", "Seat 0", "Cy"], ["Seat 0 (seat 0)", "Seat 0 (seat 1)", "Cy"]),
        (["Zoë", "Zoe\u0308", "Cy"], ["Zoë (seat 0)", "Zoe\u0308 (seat 1)", "Cy"]),
        (["Bo", "Bo\u200b", "Cy"], ["Bo (seat 0)", "Bo\u200b (seat 1)", "Cy"]),
    ],
)
def test_names_that_look_alike_or_blank_get_distinct_labels(names, labels):
    said = narrate([ev.Left(seat) for seat in range(3)], names)
    assert said == tuple(f"{label} leaves the game." for label in labels)


AWKWARD = ["", "A", "A ", "A (seat 0)", "A (seat 1)", "A (seat 1) (seat 2)", "Seat 1"]


@given(st.lists(st.sampled_from(AWKWARD), min_size=2, max_size=6))
def test_no_two_seats_ever_read_the_same(names):
    said = narrate(map(ev.Left, range(len(names))), names)
    assert len({tuple(sentence.split()) for sentence in said}) == len(names)


@pytest.mark.parametrize(
    ("keywords", "words"), [({"you": 2}, "no seat 2"), ({"translations": "fr"}, "gettext")]
)
def test_bad_input(keywords, words):
    with pytest.raises(InvalidValue, match=words):
        table("2C|9D", "p0").narrate(**keywords)


@pytest.mark.parametrize("odd", [None, 1.5, [None], "Ada"])
def test_events_and_names_must_be_lists_of_them(odd):
    for arguments in (odd, ["Ada"]), ([ev.Left(0)], odd):
        with pytest.raises(InvalidValue, match=r"event|name"):
            narrate(*arguments)


def test_a_newcomer_is_named_though_a_logs_header_lacks_them():
    game = told("7H 2C|7S 3C", "p0 p1 j2 s2", slap_in=True, joining=True)
    assert narrate(game.history(), ["Ada", "Bo"], you=2) == narrate(
        game.history(), game.names, you=2
    )
    assert "Newcomer slaps" in narrate(iter(game.history()), ["Ada", "Bo"])[-1]
    with pytest.raises(InvalidValue, match=r"seat 2 has no name.*game\.names"):
        narrate(game.events, ["Ada", "Bo"])

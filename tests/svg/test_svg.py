from xml.etree import ElementTree

import pytest
from hypothesis import given, settings

from docs import drawings
from slapkit import Game, InvalidValue, Match, deck, presets, svg, testing
from slapkit.patterns import Count, Sandwich, TopBottom
from slapkit.penalties import Burn, Discard, LosePoints, PoolPile
from tests.support.helpers import ERS, ROOT, SLAPPY, table

NS = "{http://www.w3.org/2000/svg}"


def texts(picture):
    return [node.text for node in ElementTree.fromstring(picture).iter(f"{NS}text")]


def highlighted(picture):
    """Return the ranks written on the outlined cards."""
    nodes = list(ElementTree.fromstring(picture))
    return [nodes[i + 1].text for i, node in enumerate(nodes) if node.get("stroke-width") == "4"]


def test_every_card_has_its_own_picture():
    assert len({svg.card(card) for card in deck(jokers=1)}) == 53
    assert ElementTree.fromstring(svg.card("JK")).get("aria-label") == "joker"


def test_a_match_is_highlighted():
    assert highlighted(svg.pile("4D 7H 2C 7S", Sandwich())) == ["7", "7"]
    assert highlighted(svg.pile("4D 7H", [Match("x", [0])])) == ["4"]
    assert highlighted(svg.pile("4D 7H 7S", Sandwich())) == []


def test_a_long_pile_keeps_its_bottom_card_and_a_sensible_width():
    picture = svg.pile("4D " + "9C " * 500 + "4S", TopBottom())
    assert highlighted(picture) == ["4", "4"]
    assert int(ElementTree.fromstring(picture).get("width")) < 500


def test_a_table_shows_what_its_seat_sees_and_a_game_what_a_spectator_does():
    game = table("KC|QD", rules=SLAPPY, reserves="JS|AH")
    assert set(texts(svg.table(game.view(0)))) & set("KQJA") == {"Q"}
    assert game.view(1)._repr_svg_() == svg.table(game.view(1))._repr_svg_()
    assert game._repr_svg_() == table("2C|3D", rules=SLAPPY, reserves="4S|5H")._repr_svg_()


def test_names_stay_text():
    names = ['<script>"&', "\x00\ud800]]>"]
    picture = svg.table(Game.deal(ERS.evolve(name="</svg>"), names).view(0))
    assert {names[0], "</svg>"} <= set(texts(picture.encode()))
    assert "<script" not in picture


@given(testing.games(testing.rules(allow_own_piles=True)))
@settings(max_examples=40)
def test_any_table_is_self_contained_and_has_a_text_alternative(game):
    picture = svg.table(game.view(0))
    root = ElementTree.fromstring(picture)
    assert {node.tag.removeprefix(NS) for node in root} <= {"title", "rect", "text", "path"}
    assert all(name in root.find(f"{NS}title").text for name in game.names)
    assert root.get("role") == "img"


def test_bad_input():
    with pytest.raises(InvalidValue, match=r"game\.view"):
        svg.table(table("2C|3C"))
    with pytest.raises(InvalidValue, match="does not fit"):
        svg.pile("2C", [Match("x", [1])])


def test_a_busy_table_still_shows_the_call_the_direction_and_the_time():
    rules = {"pattern": Count(), "time_limit": 60, "blunder": Burn() + Discard()}
    game = table("5C 2H|3C 4D 5D", "p0 b1 t0", clockwise=False, **rules)
    drawn = game.view(0)._repr_svg_().partition("</title>")[2]
    for words in "1 discarded", "the call is A", "anticlockwise", "time is up":
        assert words in drawn


def test_own_piles_show_each_top_the_pool_and_the_scores_and_outline_the_match():
    rules = presets.classic_snap().evolve(points_to_win=9, wrong_slap=PoolPile() + LosePoints(2))
    game = table("7H 2C 3C|9S 4D 5D|KD 7S 6C", "p0 s0 p1 p2 p0 p1 p2", rules=rules)
    picture = svg.table(game.view(None))
    assert highlighted(picture) == ["7", "7"]
    assert {"1 in the pool", "pile 1", "pile 2", "-2 points", "2", "4"} <= set(texts(picture))
    assert not {"9", "K"} & set(texts(picture))
    assert "The pool: 1 face-up card with seven of hearts on top. Match: pair." in picture
    assert "Seat 1: 1 card in hand, 2 face-up cards with four of diamonds on top, 0 p" in picture


def test_cards_are_drawn_with_their_names_as_text():
    rules = presets.snap().evolve(
        pattern=Count(), card_names={"A": "<b>&", "2": "cat", "*D": "bananas"}
    )
    picture = svg.table(table("AC 3D|5C 9C", "p0 p1 p0", rules=rules).view(0))
    assert {"<b>&", "3", "bananas", "5"} <= set(texts(picture))
    assert "the call is cat" in texts(svg.table(table("AC|5C 9C", "p0 p1", rules=rules).view(0)))
    assert texts(svg.card("2C", rules=rules)) == ["cat"]
    assert texts(svg.pile("2C AC", rules=rules)) == ["cat", "<b>&"]
    assert "from the bottom: cat, &lt;b&gt;&amp;." in svg.pile("2C AC", rules=rules)


def test_long_names_that_start_alike_are_told_apart():
    names = ["Christopher Alexander", "Christopher Alexandra", ""]
    shown = texts(svg.table(Game.deal(ERS, names).view(None)))
    assert [text[:6] for text in shown if text and text.startswith("Seat")] == [
        "Seat 0",
        "Seat 1",
        "Seat 2",
    ]


def test_the_manuals_picture_of_own_piles_is_up_to_date():
    stored = (ROOT / "docs/own-piles.svg").read_text(encoding="utf-8")
    assert stored == drawings.own_piles(), "run python docs/drawings.py"

"""Pictures of cards, piles and tables, as SVG text that needs no other file."""

from collections.abc import Iterable

from slapkit._support.checks import check
from slapkit._support.english import counted
from slapkit.card import Card, CardsLike, Match, cards
from slapkit.errors import InvalidValue
from slapkit.narration.names import Wording
from slapkit.patterns import Pattern
from slapkit.rules import Rules
from slapkit.svg import shapes
from slapkit.svg.shapes import CARD_HEIGHT, CARD_WIDTH, MARGIN
from slapkit.svg.tables import LIFT, draw_table, fan, fan_width, pile_in_words
from slapkit.view import View

__all__ = ["Svg", "card", "pile", "table"]


class Svg(str):
    """SVG text that shows itself in a notebook."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        return str(self)


def card(card: Card | str, *, rules: Rules | None = None) -> Svg:
    """Draw one card. Pass `rules` to draw it with its name from their `card_names`.

    >>> "<title>ten of hearts</title>" in card("10H")
    True
    """
    (one,) = cards([card])
    wording = Wording(rules=rules)
    body = shapes.face(1, 1, one, wording.own_name(one))
    return Svg(
        shapes.picture(CARD_WIDTH + 2, CARD_HEIGHT + 2, shapes.card_name(one, wording), body)
    )


def pile(
    pile: CardsLike, matches: Pattern | Iterable[Match] = (), *, rules: Rules | None = None
) -> Svg:
    """Draw a pile, bottom card on the left, with the cards of its matches raised and outlined.

    If the pile is long, only the bottom card, the matched cards and the top few are drawn.

    >>> from slapkit.patterns import Sandwich
    >>> "Match: sandwich" in pile("7H 2C 7S", Sandwich())
    True

    Args:
        pile: The cards.
        matches: The matches to highlight, or a pattern to find them with.
        rules: Rules whose `card_names` to write on the cards.
    """
    if isinstance(matches, Pattern):
        names = {} if rules is None else check.instance(rules, "the rules", Rules).card_names
        rules = Rules(pattern=matches, card_names=names)
    pile, wording = cards(pile), Wording(rules=rules)
    found = (
        matches.matches(pile) if isinstance(matches, Pattern) else check.ordered(matches, "matches")
    )
    for match in found:
        if any(at >= len(pile) for at in check.instance(match, "a match", Match).positions):
            raise InvalidValue(f"{match} does not fit a pile of {counted(len(pile), 'card')}")
    width = fan_width(pile, found) + 2 * MARGIN
    height = CARD_HEIGHT + LIFT + 2 * MARGIN
    body = shapes.box(0, 0, width, height, shapes.FELT) + fan(MARGIN, MARGIN, pile, found, wording)
    return Svg(shapes.picture(width, height, pile_in_words(pile, found, wording), body))


def table(view: View) -> Svg:
    """Draw the table as one seat sees it. It takes a view, so it cannot show a hidden card.

    >>> from slapkit import Game, presets
    >>> picture = table(Game.deal(presets.slappy(), ["Ada", "Bo"]).view(0))
    """
    check.instance(view, "what to draw", View, "pass game.view(seat), or game.view(None)")
    return Svg(draw_table(view))

"""The SVG pieces that pictures are made of.

Nothing here uses an id, a style sheet or an outside file, so any number of pictures can share a
page. Each brings its own background, so it reads the same on a light page and a dark one.
"""

import textwrap
from html import escape
from itertools import accumulate

from slapkit._support.english import printable
from slapkit.card import Card, Suit
from slapkit.narration.names import Wording

CARD_WIDTH, CARD_HEIGHT, MARGIN = 56, 80, 12
FELT, PANEL, CHALK, GOLD = "#17603f", "#0f4a2f", "#f4f7f2", "#ffd24a"

_LETTER = 7.2  # The pixels that an ordinary letter of a card's name may take.
_RED, _BLACK, _PURPLE = "#c4162a", "#1b1b22", "#6a2fb0"

# Outlines in a 20 by 20 box about the origin. A font might draw suits as emoji, or not at all.
_STEM = "M-1 2Q-1 8-4 10H4Q1 8 1 2Z"
_SIGNS = {
    Suit.HEARTS: "M0 9C-4 4-10 0-10-4A5 5 0 0 1 0-5A5 5 0 0 1 10-4C10 0 4 4 0 9Z",
    Suit.DIAMONDS: "M0-10L8 0L0 10L-8 0Z",
    Suit.SPADES: "M0-10C-4-5-9-2-9 2A4.5 4.5 0 0 0 0 3A4.5 4.5 0 0 0 9 2C9-2 4-5 0-10Z" + _STEM,
    Suit.CLUBS: "M-1 0A4.8 4.8 0 1 0-1 4L0 2L1 4A4.8 4.8 0 1 0 1 0L2-1A4.7 4.7 0 1 0-2-1Z" + _STEM,
    None: "M0-10L2.4-3.2L9.5-3.1L3.8 1.2L5.9 8.1L0 4L-5.9 8.1L-3.8 1.2L-9.5-3.1L-2.4-3.2Z",
}


def picture(width: int, height: int, alternative: str, body: str) -> str:
    """Wrap shapes in a whole SVG document, with words for those who cannot see it."""
    words = escape(printable(alternative))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        f'height="{height}" role="img" aria-label="{words}" style="max-width:100%;height:auto" '
        f'font-family="system-ui,Helvetica,Arial,sans-serif"><title>{words}</title>{body}</svg>'
    )


def box(
    x: int, y: int, width: int, height: int, fill: str, stroke: str = "none", line: int = 1
) -> str:
    """Draw a rounded rectangle."""
    return (
        f'<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="6" fill="{fill}" '
        f'stroke="{stroke}" stroke-width="{line}"/>'
    )


def text(
    x: int,
    y: int,
    words: str,
    size: int = 13,
    fill: str = CHALK,
    bold: bool = False,
    more: str = "",
) -> str:
    """Write text, centred on `x`. `more` is further attributes."""
    weight = (' font-weight="700"' if bold else "") + more
    return (
        f'<text x="{x}" y="{y}" font-size="{size}" fill="{fill}" text-anchor="middle"{weight}>'
        f"{escape(printable(words))}</text>"
    )


def fitted(words: str, most: int) -> str:
    """Shorten text to about the width of `most` ordinary letters."""
    words = printable(words)
    for index, used in enumerate(accumulate(map(_width, words))):
        if used > most:
            return words[: max(1, index - 1)] + "…"
    return words


def _width(letter: str) -> float:
    return 1.8 if letter in "MWmw@" or letter >= "\u1100" else 1.2 if letter.isupper() else 1


def _squeezed(words: str, room: int) -> str:
    """Return the attributes that keep a line of a card's name within `room` pixels."""
    too_wide = sum(map(_width, words)) * _LETTER > room
    return f' textLength="{room}" lengthAdjust="spacingAndGlyphs"' if too_wide else ""


def _name_on_card(x: int, y: int, name: str, ink: str, covered: bool) -> str:
    if covered:  # Only a strip on the left shows, so the name runs up it.
        line, x, y = fitted(name, 17), x + 20, y + CARD_HEIGHT // 2
        turned = f' transform="rotate(-90 {x} {y})"' + _squeezed(line, CARD_HEIGHT - 8)
        return text(x, y, line, 12, ink, True, turned)
    lines = textwrap.wrap(printable(name), 8, max_lines=5, placeholder="…", break_long_words=False)
    top, room = y + 51 - 7 * len(lines), CARD_WIDTH - 6
    return "".join(
        text(x + CARD_WIDTH // 2, top + 14 * row, line, 12, ink, True, _squeezed(line, room))
        for row, line in enumerate(fitted(line, 14) for line in lines)
    )


def face(
    x: int, y: int, card: Card, name: str | None, highlighted: bool = False, covered: bool = False
) -> str:
    """Draw a card face up, with its name if it has one. Its left edge alone tells which it is."""
    ink = _RED if card.red else _BLACK if card.suit else _PURPLE
    paper, edge, line = ("#fff8dc", GOLD, 4) if highlighted else ("#ffffff", "#70757d", 1)
    blank = box(x, y, CARD_WIDTH, CARD_HEIGHT, paper, edge, line)
    if name:  # The colour of the card that carries a name is no part of that name.
        return blank + _name_on_card(x, y, name, _BLACK, covered)
    sign = f'<path d="{_SIGNS[card.suit]}" fill="{ink}" transform='
    return (
        blank
        + text(x + 15, y + 20, card.rank, 16, ink, bold=True)
        + f'{sign}"translate({x + 15} {y + 32}) scale(.6)"/>'
        + ("" if covered else f'{sign}"translate({x + 35} {y + 57}) scale(1.35)"/>')
    )


def back(x: int, y: int) -> str:
    """Draw a card face down."""
    inner = box(x + 6, y + 6, CARD_WIDTH - 12, CARD_HEIGHT - 12, "none", "#9db7ee")
    return box(x, y, CARD_WIDTH, CARD_HEIGHT, "#27479a", "#ffffff", 2) + inner


def space(x: int, y: int) -> str:
    """Mark where cards would lie."""
    return box(x, y, CARD_WIDTH, CARD_HEIGHT, "none", "#6fa589")


def card_name(card: Card, wording: Wording) -> str:
    """Name a card in words, as in ``ten of hearts``, unless the rules have a name for it."""
    if name := wording.own_name(card):
        return name
    rank = card.rank.name.lower()
    return f"{rank} of {card.suit.name.lower()}" if card.suit else rank

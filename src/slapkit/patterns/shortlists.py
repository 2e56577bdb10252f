"""The engine's quick way to read a pile: rule most patterns out by rank, and ask the rest."""

from typing import TypeAlias

from slapkit.card import Cards, Rank
from slapkit.match import Match
from slapkit.patterns.base import AnyOf, Named, Pattern, scan
from slapkit.patterns.pairs import Doubles, Marriage, Pair, Sandwich, SumToTen, TopBottom

# A pattern can match only a pile of so many cards, whose card at an index has one of some ranks.
Clue: TypeAlias = tuple[int, int, frozenset[Rank]]
Shortlists: TypeAlias = tuple[tuple[tuple[int, int, frozenset[Rank], Pattern], ...], ...]

_NO_CLUE: Clue = (1, 0, frozenset(Rank))
_RANK_ORDER = {rank: place for place, rank in enumerate(Rank)}
# Only these very classes with this very method: a subclass, or a patch, may have other ideas.
_KNOWN = {(cls, Pair.matches) for cls in (Doubles, Sandwich, Marriage, TopBottom, SumToTen)}


def shortlists_for(pattern: Pattern) -> Shortlists:
    """List, for each rank of the top card, the alternatives that could match, with their clues."""
    members = pattern.members if type(pattern) is AnyOf else (pattern,)
    return tuple(
        tuple((*clue, member) for member in members if (clue := _clue(member, top))[2])
        for top in Rank
    )


def _clue(pattern: Pattern, top: Rank) -> Clue:
    while type(pattern) is Named:
        pattern = pattern.pattern
    if isinstance(pattern, Pair) and (type(pattern), type(pattern).matches) in _KNOWN:
        return max(2, -pattern._index), pattern._index, frozenset(pattern._partners(top))
    return _NO_CLUE


def find_matches(shortlists: Shortlists, pile: Cards) -> tuple[Match, ...]:
    """Return what the pattern would say of a pile, except that an empty one has no matches."""
    found: tuple[Match, ...] = ()
    if size := len(pile):
        for least_cards, at, ranks, pattern in shortlists[_RANK_ORDER[pile[-1].rank]]:
            if size >= least_cards and pile[at].rank in ranks:
                found += scan(pattern, pile)
    return found

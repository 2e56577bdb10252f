"""The rule sheet."""

from collections import Counter

from slapkit._support.english import clause, counted, listed, printable, spoken
from slapkit.card import Card, Rank
from slapkit.challenges import PASSING_ON
from slapkit.effects import Pay, Pool, Remove
from slapkit.patterns import Never, Pattern
from slapkit.patterns.base import alternatives
from slapkit.patterns.top_cards import slot_in_words
from slapkit.rules.declared_effects import may_happen
from slapkit.rules.fields import SHEDDING, Contest, Extras, Goal, Lead, Refill, RuleFields
from slapkit.rules.packs import written
from slapkit.state import FoulKind, Place

_WINNING = {
    Goal.ALL_CARDS: "Hold all the cards.",
    Goal.LAST_WITH_CARDS: "Be the only one left with cards, once nobody else can win the pile.",
    Goal.FIRST_OUT: "Be the first to have no cards. If your last card makes a match, it must be "
    "slapped first, and you may have to pick up cards again.",
    Goal.SLAP_OUT: "Get rid of all your cards, and then be the first to slap a match.",
    Goal.ONE_LOSER: "Get rid of all your cards, and drop out. The first to do so wins, and play "
    "goes on until one player is left, who loses.",
}
_CONTESTS = {
    Contest.FIRST_WINS: "The first to slap any of these wins the pile:",
    Contest.LAST_TAKES: "Everyone must slap any of these, and the slowest player has to pick up "
    "the pile:",
    Contest.WINS_MATCHED: "The first to slap any of these wins the piles whose top cards match:",
    Contest.DUEL: "These are matches:",
}
_DUELS = (
    "If a match includes the top cards of two or more players, they are in a duel, and only they "
    "may slap it. The first to slap wins. The next of them round the table loses, and has to pick "
    "up the pool and the face-up piles of everyone in the duel.",
    "Anyone may slap any other match. The first to do so puts their face-up pile in the pool, and "
    "plays next.",
)
_FOULS = {
    FoulKind.WRONG_SLAP: ("A wrong slap", "whoever played the top card"),
    FoulKind.OUT_OF_TURN: ("Playing out of turn", "whoever has the turn"),
    FoulKind.MISSED_SLAP: ("Playing a card on a match, instead of slapping it", ""),
    FoulKind.BLUNDER: ("A blunder, such as a wrong word, a wrong gesture or a flinch", ""),
}
_REFILLS = {
    Refill.NEVER: "When your hand runs out, your face-up pile stays on the table.",
    Refill.TURN_OVER: "When your hand runs out, turn your face-up pile over as a new hand.",
    Refill.SHUFFLE: "When your hand runs out, shuffle your face-up pile as a new hand.",
}


def rule_sheet(rules: RuleFields) -> str:
    """Write the rules out for players."""
    names = rules.card_names
    sections = {
        "The deal": _deal(rules),
        "Your turn": _turn(rules),
        "Slapping": _slapping(rules),
        "Challenges": _challenges(rules),
        "Penalties": _penalties(rules),
        "House rules": [
            f"- {t.describe_with(names)}" for t in rules.triggers if not t.does_nothing
        ],
        "Coming and going": _coming_and_going(rules),
        "Winning": _winning(rules),
    }
    blocks = [[rules.name], *([title, *lines] for title, lines in sections.items() if lines)]
    return "\n\n".join("\n  ".join(map(printable, block)) for block in blocks)


def _challenges(rules: RuleFields) -> list[str]:
    if (policy := rules.challenge.limited_to(rules._stock)).does_nothing:
        return []
    text = policy.describe_with(rules.card_names)
    return [f"{text} {PASSING_ON}" if policy.pass_on and PASSING_ON not in text else text]


def _deal(rules: RuleFields) -> list[str]:
    most = rules.player_range[-1]
    in_all = rules._stock.count(Card(Rank.JOKER))
    jokers = f", including {counted(in_all, 'joker')}" if in_all else ""
    lines = [f"{f'2 to {most:,}' if most > 2 else 2} players, {rules._deck_size:,} cards{jokers}."]
    lines += _deck(rules)
    reserve = f"a reserve of {counted(rules.reserve_size, 'card')}"
    if rules.hand_size is not None:
        also = f" and {reserve}" if rules.reserve_size else ""
        hand = counted(rules.hand_size, "card")
        lines.append(f"Each player gets a hand of {hand}{also}. The rest are put away.")
    elif rules.reserve_size:
        lines.append(f"Each player gets {reserve}. The rest are dealt as hands.")
    elif rules.extras is Extras.DEALT:
        lines.append("All the cards are dealt.")
    if rules.hand_size is None and rules.extras is not Extras.DEALT:
        middle = "pool" if rules.own_piles else "pile"
        rest = f"start the {middle}, face up" if rules.extras is Extras.PILE else "are put away"
        lines.append(f"Everyone gets the same number of cards. Any left over {rest}.")
    if rules.hands_face_out:
        lines.append("Your hand faces outward: everyone but you sees its front card.")
    else:
        lines.append("Your cards are your hand. Keep it face down, and do not look at it.")
    return lines + ["Nobody looks at a reserve."] * bool(rules.reserve_size)


def _turn(rules: RuleFields) -> list[str]:
    source = "your hand or your reserve, as you choose," if rules.reserve_size else "your hand"
    leads = "and plays next" if rules.lead is Lead.WINNER else "and turns go on in the same order"
    takes = "takes" if rules.goal in SHEDDING else "wins"
    if not rules.own_piles:
        return [
            f"Play the next card of {source} face up onto the pile.",
            f"Whoever {takes} the pile puts it under their hand, {leads}.",
        ]
    pool = ["The pool is a face-up pile in the middle, which belongs to nobody."]
    return [
        f"Play the next card of {source} face up onto a pile of your own.",
        _REFILLS[rules.refill],
        *pool * _has_pool(rules),
        f"Whoever {takes} cards puts them under their hand, {leads}.",
        'In these rules, "the pile" means all the face-up cards together.',
    ]


def _has_pool(rules: RuleFields) -> bool:
    pools = may_happen(rules, Pool(), Pay(1, Place.PILE))
    return pools or rules.contest is Contest.DUEL or rules.extras is Extras.PILE


def _slapping(rules: RuleFields) -> list[str]:
    parts = [part for part in alternatives(rules.pattern) if not part.does_nothing]
    if not parts:
        return [Never().describe()]
    lines = [_CONTESTS[rules.contest], *(_pattern(part, rules) for part in parts)]
    with_no_cards = "With no cards you may slap only while your last card is on top."
    if rules.own_piles:
        lines = [_what_counts(rules), *lines, *_DUELS * (rules.contest is Contest.DUEL)]
        lines.append("After cards are taken, nothing can be slapped until a new card is played.")
        with_no_cards = "With no cards to play you may slap only while you have a face-up pile."
    if rules.slap_in:
        back_in = "" if rules.goal in SHEDDING else ", and so get back in"
        with_no_cards = f"With no cards you may still slap{back_in}."
    elif _challenges(rules):
        with_no_cards = f"{with_no_cards[:-1]}, or you are the challenger."
    safe = ["Once someone is due to collect the pile, nobody may slap it."]
    return [*lines, with_no_cards, *safe * (not rules.slap_when_owed)]


def _what_counts(rules: RuleFields) -> str:
    counts = "Only the top card of each player's pile counts as showing"
    if _has_pool(rules) and rules.contest is not Contest.DUEL:
        counts += ", and the top card of the pool"
    if rules.pattern.reads == "any_order":
        return f"{counts}."
    return f'{counts}. Read them in the order played, so that "the top card" is the newest.'


def _pattern(pattern: Pattern, rules: RuleFields) -> str:
    label = "" if pattern.nameless else f"{spoken(pattern.name)}: "
    return f"- {label}{pattern.describe_with(rules.card_names)}"


def _penalties(rules: RuleFields) -> list[str]:
    lines = []
    for kind, (foul, victim) in _FOULS.items():
        if not (cost := rules.penalty_for(kind)).does_nothing:
            wrongs = f", which wrongs {victim}" if victim and cost.has_victim is not False else ""
            lines.append(f"- {foul}{wrongs}: {clause(cost.describe_with(rules.card_names))}.")
    return lines or ["None."]


def _coming_and_going(rules: RuleFields) -> list[str]:
    shared = rules.share_on_leaving
    cards_go = "are dealt to those who have cards" if shared else "go face down under the pile"
    said = shared or may_happen(rules, Remove())
    lines = {
        "A newcomer may sit down at any time, with no cards, and slap in.": rules.joining,
        f"The cards of a player who leaves or is put out {cards_go}.": said,
    }
    return [line for line, applies in lines.items() if applies]


def _winning(rules: RuleFields) -> list[str]:
    goal = _WINNING[rules.goal]
    # A card that is paid to a seat goes to the discards if that seat has left.
    if rules.goal is Goal.ALL_CARDS and may_happen(rules, Pay(1, Place.DISCARDS), Pay(1, 0)):
        goal += " You do not need any discards."
    if rules.own_piles and rules.goal in (Goal.FIRST_OUT, Goal.ONE_LOSER):
        goal += " You must get rid of your face-up pile too."
    lines = [goal]
    if rules.points_to_win:
        lines = [
            f"Be the first to score {counted(rules.points_to_win, 'point')}.",
            f"Or {clause(goal)}.",
        ]
    if rules.time_limit is None:
        return lines
    minutes, seconds = divmod(rules.time_limit, 60)
    exact = int(rules.time_limit) if rules.time_limit.is_integer() else rules.time_limit
    limit = counted(exact, "second") if seconds else counted(int(minutes), "minute")
    best = "fewest cards" if rules.goal in SHEDDING else "most cards"
    best = "most points" if rules.points_to_win else best
    until = "someone takes cards" if rules.own_piles else "the pile is taken"
    unless = ", unless someone has already dropped out" * (rules.goal is Goal.ONE_LOSER)
    return [
        *lines,
        f"After {limit}, time is up. Play until {until}, and then the {best} win"
        f"{unless}. If that is a tie, play on.",
        "If the game is still going a minute later, it ends at once. A tie then goes to the first "
        "of the leaders after the player whose turn it is.",
    ]


def _deck(rules: RuleFields) -> list[str]:
    """Say which cards a deck has and what they are called, unless both are as usual."""
    named = Counter(map(rules.name_of, rules._stock))
    if None not in named:
        counts = [f'{count:,} of "{name}"' for name, count in named.items()]
        return [f"There are {listed(counts)}."]
    lines = []
    if rules.pack:
        pack = written(rules.pack)
        ranks_alone = any(word in tuple(Rank) and word != Rank.JOKER for word in pack.split())
        lines.append(
            f"A deck is {pack}{', where a rank alone means all four suits' * ranks_alone}."
        )
    if names := [f'{slot_in_words(key, {})} is "{name}"' for key, name in rules.card_names.items()]:
        lines.append(f"Some cards have names: {listed(names)}.")
    return lines

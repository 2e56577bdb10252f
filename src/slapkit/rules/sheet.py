"""The rule sheet."""

from slapkit._support.words import clause, counted, printable, spoken
from slapkit.challenges import NoChallenge
from slapkit.patterns import Never
from slapkit.penalties import NoPenalty
from slapkit.rules.options import Goal, Lead, Options

_WINNING = {
    Goal.ALL_CARDS: "Hold all the cards. Discards that no slap has taken do not count.",
    Goal.LAST_WITH_CARDS: "Be the only one left with cards, once nobody else can win the pile.",
}


def rule_sheet(rules: Options) -> str:
    """Write the rules out for players."""
    sections = {
        "The deal": _deal(rules),
        "Your turn": _turn(rules),
        "Slapping": _slapping(rules),
        "Challenges": [] if rules.challenge == NoChallenge() else [rules.challenge.describe()],
        "Penalties": _penalties(rules),
        "Winning": [_WINNING[rules.goal]],
    }
    blocks = [[rules.name], *([title, *lines] for title, lines in sections.items() if lines)]
    return "\n\n".join("\n  ".join(map(printable, block)) for block in blocks)


def _deal(rules: Options) -> list[str]:
    most = rules.player_range[-1]
    jokers = f", including {counted(rules.jokers, 'joker')}" if rules.jokers else ""
    lines = [f"{f'2 to {most:,}' if most > 2 else 2} players, {rules._deck_size:,} cards{jokers}."]
    reserve = f"a reserve of {counted(rules.reserve_size, 'card')}"
    if rules.hand_size is not None:
        also = f" and {reserve}" if rules.reserve_size else ""
        hand = counted(rules.hand_size, "card")
        lines.append(f"Each player gets a hand of {hand}{also}. The rest are put away.")
    elif rules.reserve_size:
        lines.append(f"Each player gets {reserve}. All the rest are dealt as hands.")
    else:
        lines.append("All the cards are dealt.")
    if rules.hands_face_out:
        lines.append("Your hand faces outward: everyone but you sees its front card.")
    else:
        lines.append("Nobody looks at any hand.")
    return lines + ["Nobody looks at a reserve."] * bool(rules.reserve_size)


def _turn(rules: Options) -> list[str]:
    source = "your hand or your reserve, as you choose," if rules.reserve_size else "your hand"
    leads = "and leads" if rules.lead is Lead.WINNER else "and the turn goes on round the table"
    return [
        f"Play the next card of {source} face up onto the pile.",
        f"Whoever wins the pile puts it under their hand, {leads}.",
    ]


def _slapping(rules: Options) -> list[str]:
    parts = [part for part in rules.pattern.parts if part != Never()]
    if not parts:
        return [Never().describe()]
    with_no_cards = (
        "With no cards you may still slap, and so get back in."
        if rules.slap_in
        else "With no cards you may slap only while your last card is on top or challenging, "
        "or the pile is owed to you."
    )
    return [
        "The first to slap any of these wins the pile:",
        *(f"- {spoken(part.name)}: {part.describe()}" for part in parts),
        with_no_cards,
    ]


def _penalties(rules: Options) -> list[str]:
    fouls = {
        "A wrong slap, which wrongs whoever played the top card": rules.wrong_slap,
        "Playing out of turn, which wrongs whoever has the turn": rules.out_of_turn,
        "Covering a match with your card": rules.missed_slap,
    }
    lines = [
        f"- {foul}: {clause(cost.describe())}."
        for foul, cost in fouls.items()
        if cost != NoPenalty()
    ]
    return lines or ["None."]

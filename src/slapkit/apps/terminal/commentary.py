"""What just happened and what to do next, in the library's words where it has them."""

import math
from collections.abc import Iterator
from itertools import groupby

from rich.text import Text

from slapkit import Event, News, Race, Reason, Slap, Taken, View, events, narrate, printable
from slapkit.apps.sheet import SITTING_OUT
from slapkit.apps.terminal.drawing import counted
from slapkit.apps.terminal.table import Taking

_STYLES: dict[type[Event], str] = {
    events.PileWon: "bold #ffd700",
    events.GameWon: "bold green",
    events.Fouled: "bold #ff8080",
    events.CardsMoved: "#ff8080",
    events.LockedOut: "#ff8080",
    events.Ejected: "#ff8080",
    events.ChallengeStarted: "cyan",
    events.ChanceSpent: "cyan",
    events.ChallengePassed: "cyan",
    events.PileOwed: "cyan",
    events.Slapped: "#ffd700",
    events.DuelWon: "bold #ffd700",
    events.OpenMatchWon: "bold #ffd700",
    events.Scored: "green",
    events.Finished: "green",
    events.Reversed: "bold #ff80ff",
    events.Skipped: "bold #ff80ff",
    events.TimeCalled: "bold #ff80ff",
}
_REFUSALS = {
    Reason.EMPTY_SOURCE: "That stack is empty: play from the other.",
    Reason.NO_CARDS: "You have no cards.",
    Reason.GONE: "You are out of the game.",
}


def tell(news: News, explained: set[str]) -> Iterator[Text]:
    """Narrate the news, and quote a rule the first time that it comes up."""
    # Events of one kind are told together, so that cards dealt round are summed.
    view = news.view
    if view.seat in news.played_for and view.seat not in news.stand_ins:
        yield Text("Your time ran out, so the table moved for you.", "italic")
    for kind, run in groupby(news.events, type):
        told = list(run)
        names, you = list(view.names), view.seat
        if kind is events.Fouled and you is not None and you in (*news.stand_ins, *news.played_for):
            names[you], you = "Your stand-in", None
        lines = narrate(told, names, you=you, rules=view.rules, ending=view.ending)
        for sentence in lines:
            yield Text(printable(sentence), _STYLES.get(kind, ""))
        for rule in (rule for event in told for rule in _rules_behind(event, view)):
            if rule not in explained:
                explained.add(rule)
                yield Text(printable(rule), "italic dim")


def _rules_behind(event: Event, view: View) -> list[str]:
    rules = view.rules
    match event:
        case events.ChallengeStarted():
            return [rules.challenge.describe_with(rules.card_names)]
        case events.CooldownStarted():
            return [SITTING_OUT]
        case events.Fouled(foul=foul) if not rules.penalty_for(foul).does_nothing:
            cost = rules.penalty_for(foul).describe_with(rules.card_names)
            return [f"For {foul.replace('_', ' ')}: {cost}"]
        case events.PileWon(how=Taken.LOST_RACE):
            return [each.rule for each in rules.explain(event.tops)]
        case events.PileWon() | events.DuelWon() | events.OpenMatchWon() if event.matches:
            return [each.rule for each in rules.explain(event.tops) if each.match in event.matches]
    return []


def status(news: News, taking: Taking | None) -> list[Text]:
    """Return the one or two lines under the pile."""
    view, lines = news.view, [situation(news.view)]
    if view.over:
        return [*lines, verdict(taking, news.race)] if taking else lines
    if view.seat in news.stand_ins:
        lines = [Text("A bot is playing for you. Press b to take your seat back.", "bold")]
    elif view.seat in view.cooling:
        lines.append(Text(sitting_out(news.cooldown_cards), "bold #ff8080"))
    elif news.turn_left is not None and view.moves and not view.slapped:
        lines.append(Text(f"You have {math.ceil(news.turn_left)} s."))
    return [verdict(taking, news.race), *lines[1:]] if taking else lines


def sitting_out(cards: int) -> str:
    if not cards:
        return "You are sitting out this card. You may slap the next one."
    return f"After your wrong slap, you sit out {counted(cards, 'more card')}."


def verdict(taking: Taking, race: Race | None) -> Text:
    """Say why the pile went, and how the viewer's own slap compared."""
    view, won = taking.news.view, taking.won
    causes = [e for e in taking.news.events if isinstance(e, events.Fouled | events.DuelWon)]
    line = " ".join(narrate([*causes, won], view.names, you=view.seat, rules=view.rules))
    if race and not (isinstance(won, events.PileWon) and won.how is Taken.GIVEN):
        for timing in race.timings:
            seat = timing.action.seat
            if isinstance(timing.action, Slap) and seat in (race.winner, won.seat, view.seat):
                line += f" {_who(view, seat)}: {timing.credited:.2f} s."
    return Text(printable(line), "bold #ffd700")


def situation(view: View) -> Text:
    """Say what the table is waiting for."""
    if view.winner is not None:
        won = [events.GameWon(view.winner)]
        (result,) = narrate(won, view.names, you=view.seat, ending=view.ending)
        return Text(printable(f"{result} Press n to deal again."), "bold")
    if view.slapped:
        urge = "Press Space, or you get the pile! " if view.may_slap else ""
        seats = ", ".join(_who(view, seat) for seat in view.slapped)
        return Text(printable(f"{urge}Slapped so far: {seats}."), "bold reverse" if urge else "")
    assert view.turn is not None
    yours, name = view.turn == view.seat, view.names[view.turn]
    if view.owed_to is not None:
        line = "The pile is yours: press Enter." if yours else f"The pile is owed to {name}."
    elif challenge := view.challenge:
        owner = "you" if challenge.owner == view.seat else view.names[challenge.owner]
        chances = counted(challenge.chances, "chance")
        line = f"{'You have' if yours else f'{name} has'} {chances} to answer, "
        line += f"or the pile goes to {owner}."
    elif len(view.moves) > 1:
        line = "Your turn: h plays from your Hand, r from your Reserve."
    else:
        line = "Your turn: press Enter to play." if yours else f"{name} to play."
    return Text(printable(line), "bold reverse" if yours else "")


def refusal(reason: Reason) -> Text:
    """Say why a key did nothing. The error's own message speaks of seat numbers."""
    return Text(_REFUSALS.get(reason, "You cannot play now."))


def _who(view: View, seat: int) -> str:
    return "You" if seat == view.seat else view.names[seat]

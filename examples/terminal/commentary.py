"""What just happened and what to do next, in the library's words where it has them."""

from collections.abc import Iterator

from rich.text import Text

from slapkit import Event, Race, Reason, View, events, narrate, printable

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
}


def tell(view: View, explained: set[str]) -> Iterator[Text]:
    """Narrate the last action, and quote a rule the first time that it comes up."""
    for event in view.events:
        for sentence in narrate([event], view.names):
            yield Text(printable(sentence), _STYLES.get(type(event), ""))
        for rule in _rules_behind(event, view):
            if rule not in explained:
                explained.add(rule)
                yield Text(printable(rule), "italic dim")


def _rules_behind(event: Event, view: View) -> list[str]:
    match event:
        case events.ChallengeStarted():
            return [view.rules.challenge.describe()]
        case events.Fouled(foul=foul):
            return [f"For {foul.replace('_', ' ')}: {view.rules.penalty_for(foul).describe()}"]
        case events.PileWon(matches=matches):
            names = {match.name for match in matches}
            return [part.describe() for part in view.rules.pattern.parts if part.name in names]
    return []


def verdict(view: View, slapped: events.PileWon, race: Race | None) -> Text:
    """Say who slapped what, and how the viewer's own slap compared."""
    line = narrate([slapped], view.names)[0]
    for timing in race.timings if race else ():
        who = "You" if timing.action.seat == view.seat else view.names[timing.action.seat]
        line += f" {who}: {timing.credited:.2f} s."
    return Text(printable(line), "bold #ffd700")


def situation(view: View) -> Text:
    """Say what the table is waiting for."""
    if view.winner is not None:
        result = "You win!" if view.winner == view.seat else f"{view.names[view.winner]} wins."
        return Text(printable(f"{result} Press n to deal again, s to save, or q to quit."), "bold")
    assert view.turn is not None
    yours, name = view.turn == view.seat, view.names[view.turn]
    if view.owed_to is not None:
        line = "The pile is yours: press Enter." if yours else f"The pile is owed to {name}."
    elif challenge := view.challenge:
        owner = "you" if challenge.owner == view.seat else view.names[challenge.owner]
        chances = f"{challenge.chances} chance{'s' * (challenge.chances != 1)}"
        line = f"{'You have' if yours else f'{name} has'} {chances} to answer, "
        line += f"or the pile goes to {owner}."
    elif len(view.moves) > 1:
        line = "Your turn: h plays from your Hand, r from your Reserve."
    else:
        line = "Your turn: press Enter to play." if yours else f"{name} to play."
    return Text(printable(line), "bold reverse" if yours else "")


def refusal(reason: Reason) -> Text:
    """Say why a key did nothing. The error's own message speaks of seat numbers."""
    empty = reason is Reason.EMPTY_SOURCE
    return Text("That stack is empty: play from the other." if empty else "You have no cards.")

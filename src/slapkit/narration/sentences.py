"""Every sentence of the narration, whole, so that a translator can recast it.

Each event has two: one about a player, and one to that player. A sentence with "(s)" in it becomes
a singular and a plural in the translators' template, and `{count}` chooses between them.
"""

from slapkit import events as ev
from slapkit.actions import Source
from slapkit.errors import Reason
from slapkit.events import Taken
from slapkit.state import Ending, FoulKind, Place


class AimedAhead(ev.Ignored):
    """Stands for an `Ignored` whose action had a `seen` that the pile has not reached yet."""


class StoodIn(ev.Event):
    """Stands for the fact that a bot made the action in a person's seat."""


def gift_to_you(event: ev.CardsMoved) -> str:
    """Return the sentence for whoever is given cards."""
    if event.source is Source.HAND:
        return "{name} gives {count} card(s) to you."
    return "{name} gives {count} card(s) from the reserve to you."


def sentences_for(event: ev.Event, duels: bool, ending: Ending | None) -> tuple[str, str] | None:
    """Return an event's two sentences, with their blanks unfilled, or `None` if it has none."""
    match event:
        case ev.Played(source=Source.HAND):
            return "{name} plays {cards}.", "You play {cards}."
        case ev.Played():
            return "{name} plays {cards} from the reserve.", "You play {cards} from the reserve."
        case ev.ChallengeStarted():
            return (
                "{name} challenges: {count} chance(s) to answer.",
                "You challenge: {count} chance(s) to answer.",
            )
        case ev.ChanceSpent(chances=0):
            return "{name} has no chances left.", "You have no chances left."
        case ev.ChanceSpent():
            return "{name} has {count} chance(s) left.", "You have {count} chance(s) left."
        case ev.ChallengePassed():
            return (
                "{name} takes over the answer, with {count} chance(s).",
                "You take over the answer, with {count} chance(s).",
            )
        case ev.ChallengeEnded():
            return "{name} is no longer challenging.", "You are no longer challenging."
        case ev.Reversed(clockwise=True):
            return ("Play now goes clockwise.",) * 2
        case ev.Reversed():
            return ("Play now goes anticlockwise.",) * 2
        case ev.Skipped():
            return ("Play skips {count} turn(s).",) * 2
        case ev.PileOwed(by_challenge=True):
            return (
                "{name} wins the challenge and is owed the pile.",
                "You win the challenge and are owed the pile.",
            )
        case ev.PileOwed(in_race=True):
            return "{name} has yet to slap.", "You have yet to slap."
        case ev.PileOwed():
            return (
                "{name} is owed the pile, as nobody else can play.",
                "You are owed the pile, as nobody else can play.",
            )
        case ev.Slapped():
            return "{name} slaps in time.", "You slap in time."
        case ev.PileWon(how=Taken.SLAPPED):
            return (
                "{name} slaps the {matches} and takes {count} card(s).",
                "You slap the {matches} and take {count} card(s).",
            )
        case ev.PileWon(sat_out=True):
            return (
                "{name} was sitting out and could not slap, so picks up {count} card(s).",
                "You were sitting out and could not slap, so you pick up {count} card(s).",
            )
        case ev.PileWon(how=Taken.LOST_RACE):
            return (
                "{name} is last to slap, and picks up {count} card(s).",
                "You are last to slap, and pick up {count} card(s).",
            )
        case ev.PileWon(how=Taken.GIVEN):
            return (
                "{name} is given the pile: {count} card(s).",
                "You are given the pile: {count} card(s).",
            )
        case ev.PileWon(how=Taken.LOST_DUEL):
            return (
                "{name} loses the duel, and picks up {count} card(s).",
                "You lose the duel, and pick up {count} card(s).",
            )
        case ev.PileWon():
            return "{name} collects {count} card(s).", "You collect {count} card(s)."
        case ev.Shuffled():
            return "{name} shuffles {count} card(s).", "You shuffle {count} card(s)."
        case ev.DuelWon():
            return (
                "{name} slaps the {matches} and wins the duel.",
                "You slap the {matches} and win the duel.",
            )
        case ev.OpenMatchWon():
            return (
                "{name} slaps the {matches} and plays next.",
                "You slap the {matches} and play next.",
            )
        case ev.Pooled():
            return (
                "{name} puts {count} face-up card(s) in the pool.",
                "You put {count} face-up card(s) in the pool.",
            )
        case ev.Refilled():
            return (
                "{name} takes back {count} face-up card(s) as a new hand.",
                "You take back {count} face-up card(s) as a new hand.",
            )
        case ev.Scored(points=points) if points < 0:
            return (
                "{name} loses {count} point(s), and now has {total}.",
                "You lose {count} point(s), and now have {total}.",
            )
        case ev.Scored():
            return (
                "{name} scores {count} point(s), and now has {total}.",
                "You score {count} point(s), and now have {total}.",
            )
        case ev.Fouled(foul=FoulKind.WRONG_SLAP) if duels:  # Others' cards may well match.
            return "{name} slaps, but is not in a duel.", "You slap, but are not in a duel."
        case ev.Fouled(foul=FoulKind.WRONG_SLAP):
            return "{name} slaps, but nothing matches.", "You slap, but nothing matches."
        case ev.Fouled(foul=FoulKind.OUT_OF_TURN):
            return "{name} tries to play out of turn.", "You try to play out of turn."
        case ev.Fouled(foul=FoulKind.MISSED_SLAP):
            return (
                "{name} covered a match, and so missed a slap.",
                "You covered a match, and so missed a slap.",
            )
        case ev.Fouled():
            return "{name} blunders.", "You blunder."
        case ev.LockedOut(cards=None):
            return (
                "{name} may not slap until a pile is won.",
                "You may not slap until a pile is won.",
            )
        case ev.LockedOut(lasting=True):
            return (
                "{name} may not slap for {count} card(s).",
                "You may not slap for {count} card(s).",
            )
        case ev.LockedOut():
            return (
                "{name} may not slap for {count} card(s), or until a pile is won.",
                "You may not slap for {count} card(s), or until a pile is won.",
            )
        case ev.LockoutLifted():
            return "{name} is no longer locked out.", "You are no longer locked out."
        case ev.CardsMoved(to=Place.DISCARDS, source=Source.HAND):
            return "{name} discards {count} card(s).", "You discard {count} card(s)."
        case ev.CardsMoved(to=Place.DISCARDS):
            return (
                "{name} discards {count} card(s) from the reserve.",
                "You discard {count} card(s) from the reserve.",
            )
        case ev.CardsMoved(to=Place.BURNED, source=Source.HAND):
            return "{name} burns {count} card(s).", "You burn {count} card(s)."
        case ev.CardsMoved(to=Place.BURNED):
            return (
                "{name} burns {count} card(s) from the reserve.",
                "You burn {count} card(s) from the reserve.",
            )
        case ev.CardsMoved(to=Place.PILE, source=Source.HAND):
            return "{name} burns {cards}, face up.", "You burn {cards}, face up."
        case ev.CardsMoved(to=Place.PILE):
            return (
                "{name} burns {cards} from the reserve, face up.",
                "You burn {cards} from the reserve, face up.",
            )
        case ev.CardsMoved(source=Source.HAND):
            return (
                "{name} gives {count} card(s) to {other}.",
                "You give {count} card(s) to {other}.",
            )
        case ev.CardsMoved():
            return (
                "{name} gives {count} card(s) from the reserve to {other}.",
                "You give {count} card(s) from the reserve to {other}.",
            )
        case ev.Joined():
            return "{name} joins the game.", "You join the game."
        case ev.Left():
            return "{name} leaves the game.", "You leave the game."
        case ev.Ejected():
            return "{name} is put out of the game.", "You are put out of the game."
        case ev.Finished():
            return "{name} has no cards left, and is safe.", "You have no cards left, and are safe."
        case ev.TimeCalled():
            return ("Time is up: this is the last pile, unless it ends in a tie.",) * 2
        case ev.WinClaimed():
            return "{name} claims the game.", "You claim the game."
        case ev.GameWon() if ending is Ending.SHED:
            return (
                "{name} got rid of every card, and wins the game.",
                "You got rid of every card, and win the game.",
            )
        case ev.GameWon() if ending is Ending.POINTS:
            return (
                "{name} has enough points, and wins the game.",
                "You have enough points, and win the game.",
            )
        case ev.GameWon() if ending is Ending.TIME:
            return (
                "Time has run out, and {name} wins the game.",
                "Time has run out, and you win the game.",
            )
        case ev.GameWon() if ending is Ending.FORFEIT:
            return (
                "{name} is the only player left, and wins the game.",
                "You are the only player left, and win the game.",
            )
        case ev.GameWon() if ending is Ending.CLAIM:
            return (
                "By a special rule, {name} wins the game.",
                "By a special rule, you win the game.",
            )
        case ev.GameWon():
            return "{name} wins the game.", "You win the game."
        case ev.CooldownStarted():
            return "{name} must wait before slapping again.", "You must wait before slapping again."
        case ev.CooldownEnded():
            return "{name} may slap again.", "You may slap again."
        case StoodIn():
            return "A bot made this move for {name}.", "A bot made this move for you."
        case AimedAhead():
            return (
                "{name} is ignored, for aiming at a pile that does not exist yet.",
                "You are ignored, for aiming at a pile that does not exist yet.",
            )
        case ev.Ignored(reason=Reason.LATE):
            return (
                "{name} is too late: the pile has changed.",
                "You are too late: the pile has changed.",
            )
        case ev.Ignored(reason=Reason.GAME_OVER):
            return "{name} slaps, but the game is over.", "You slap, but the game is over."
        case ev.Ignored(reason=Reason.EMPTY_PILE):
            return "{name} slaps, but there is no pile.", "You slap, but there is no pile."
        case ev.Ignored(reason=Reason.GONE):
            return "{name} slaps, but is out of the game.", "You slap, but are out of the game."
        case ev.Ignored(reason=Reason.LOCKED_OUT):
            return "{name} slaps, but is locked out.", "You slap, but are locked out."
        case ev.Ignored(reason=Reason.NO_CARDS):
            return (
                "{name} slaps, but has no cards and may not slap in.",
                "You slap, but have no cards and may not slap in.",
            )
        case ev.Ignored(reason=Reason.ALREADY_SLAPPED):
            return "{name} has already slapped.", "You have already slapped."
        case ev.Ignored(reason=Reason.PILE_OWED):
            return (
                "{name} slaps, but the pile is already owed.",
                "You slap, but the pile is already owed.",
            )
        case ev.Ignored(reason=Reason.NO_NEW_CARD):
            return (
                "{name} slaps, but no new card has been played.",
                "You slap, but no new card has been played.",
            )
        case ev.Ignored():
            return "{name} is ignored.", "You are ignored."
    return None

"""Random play, with and without mistakes."""

from random import Random

from slapkit.actions import Action, Blunder, CallTime, Join, Leave, Play, Slap
from slapkit.game import Game
from slapkit.limits import MAX_SEATS


def random_action(game: Game, rng: Random) -> Action:
    """Choose an action that will not raise: mostly sound play, with fouls and the like."""
    state, roll = game.state, rng.random()
    seat = int(rng.random() * len(game.names))
    if game.over or roll < 0.12:
        return Slap(seat)
    if roll < 0.14:
        return Slap(seat, seen=max(0, state.tick - 1))
    if roll < 0.19 and state.holds_cards(seat) and seat != state.owed_to:
        return Play(seat)
    if 0.19 <= roll < 0.195 and seat not in state.gone:
        return Leave(seat)
    if 0.195 <= roll < 0.225 and (host := host_actions(game)):
        return host[int(rng.random() * len(host))]
    if roll > 0.45 and game.slappers:
        return Slap(game.slappers[int(rng.random() * len(game.slappers))])
    return game.moves[int(rng.random() * len(game.moves))]


def careful_action(game: Game, rng: Random) -> Action:
    """Choose an action that is not a foul. Low seats are faster, which keeps games short."""
    if game.rules.time_limit and len(game.log) >= (160 if game.state.time_called else 100):
        return CallTime(game.moves[0].seat, final=game.state.time_called)
    if game.slappers:
        return Slap(min(rng.choices(game.slappers, k=2)))
    return rng.choice(game.moves)


def host_actions(game: Game) -> list[Action]:
    """Return what the host could do in a game that is not over."""
    rules, seats = game.rules, len(game.names)
    present = [seat for seat in range(seats) if seat not in game.state.gone]
    actions: list[Action] = []
    if rules._has_blunders:
        actions += map(Blunder, present)
    if rules.joining and seats < MAX_SEATS:
        actions.append(Join(seats, "Newcomer"))
    if rules.time_limit is not None and not game.state.time_called:
        actions.append(CallTime(present[0]))
    return actions

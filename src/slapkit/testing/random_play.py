"""Random play that makes mistakes."""

from random import Random

from slapkit.actions import Action, Leave, Play, Slap
from slapkit.game import Game


def random_action(game: Game, rng: Random) -> Action:
    """Choose an action that will not raise: mostly sound play, with fouls and leavings."""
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
    if roll > 0.45 and game.slappers:
        return Slap(game.slappers[int(rng.random() * len(game.slappers))])
    return game.moves[int(rng.random() * len(game.moves))]

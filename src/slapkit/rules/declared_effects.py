"""What the penalties and the triggers of some rules declare that they answer with."""

from slapkit._support.part import all_parts
from slapkit.effects import Effect, For, GivePile, Pay, PossibleEffects, Score
from slapkit.penalties import Penalty
from slapkit.rules.fields import RuleFields
from slapkit.state import Place
from slapkit.triggers import Trigger


def sort_of(effect: Effect) -> tuple[object, ...]:
    """Return what an example in `possible_effects` says: all but its amount and its seat."""
    match effect:
        case Pay(to=to):
            return Pay, int if isinstance(to, int) else to or Place.DISCARDS
        case GivePile(to=to):
            return GivePile, to is None
        case Score(points=points):
            return Score, points > 0
        case For(effect=inner):
            return For, *sort_of(inner)
    return (type(effect),)


def can_happen(rules: RuleFields, *examples: Effect) -> bool:
    """Whether some part declares an effect like one of these, for any seat."""
    declared = [part for part in all_parts(_declared(rules)) if isinstance(part, Effect)]
    return not set(map(sort_of, examples)).isdisjoint(map(sort_of, declared))


def may_happen(rules: RuleFields, *examples: Effect) -> bool:
    """Whether an effect like one of these is declared, or cannot be ruled out."""
    return is_unknown(rules) or can_happen(rules, *examples)


def is_unknown(rules: RuleFields) -> bool:
    """Whether some part may answer with effects that it does not declare."""
    return ... in _declared(rules)


def _declared(rules: RuleFields) -> PossibleEffects:
    parts: tuple[Penalty | Trigger, ...] = (*rules._penalties, *rules.triggers)
    return tuple(each for part in parts if not part.does_nothing for each in part.possible_effects)

"""Rules for slap card games: Egyptian Rat Screw, Slappy, and the variants you compose.

Begin with `Game`, which deals and plays, and `presets`, which has ready-made rules. To make your
own game, see `Rules`, `patterns` and `penalties`. `Host` runs a live game, and `simulate` plays
many games between `bots`. The public names are those in `__all__`, with `rl` and `testing`.

>>> from slapkit import Game, presets
>>> game = Game.deal(presets.ers(), ["Ada", "Bo"], seed=7)
>>> game.play(0).turn
1
"""

from importlib import import_module
from typing import TYPE_CHECKING

from slapkit import challenges, effects, events, limits, patterns, penalties, presets, triggers
from slapkit._support.english import printable
from slapkit.actions import (
    Action,
    Blunder,
    CallTime,
    Collect,
    Cooldown,
    Join,
    Leave,
    Play,
    Slap,
    Source,
)
from slapkit.card import Card, Cards, CardsLike, Match, Rank, Suit, cards, deck
from slapkit.challenges import ChallengePolicy, Flip
from slapkit.effects import Effect, GivePile, Lock, Pay, Remove, Sanction, Who
from slapkit.errors import (
    IllegalAction,
    InvalidType,
    InvalidValue,
    LogError,
    LogWarning,
    Reason,
    RulesError,
    SimulationError,
    SlapkitError,
    TooFewRaces,
)
from slapkit.events import Event, Taken
from slapkit.game import Game
from slapkit.log import Entry, Log
from slapkit.narration import narrate
from slapkit.patterns import Pattern
from slapkit.penalties import Foul, Penalty
from slapkit.rules import Contest, Explanation, Extras, Goal, Lead, Refill, Rules
from slapkit.state import Challenge, Ending, FoulCount, FoulKind, Locked, Place, State
from slapkit.triggers import Cue, Trigger
from slapkit.view import View

if TYPE_CHECKING:
    from slapkit import bots, svg
    from slapkit.formats import (
        LogHeader,
        Plugin,
        RecordedLog,
        Recorder,
        dumps,
        dumps_rules,
        find_rules,
        from_data,
        json_schema,
        load,
        load_rules,
        loads,
        loads_rules,
        read_log,
        replace_file,
        save,
        save_rules,
        to_data,
    )
    from slapkit.host import Host, News
    from slapkit.referee import Race, Referee, Timing
    from slapkit.results.handicaps import suggest_handicaps
    from slapkit.results.summary import SeatSummary, Summary, summary
    from slapkit.simulation import Report, simulate

__version__ = "0.5.0"

# `rl` and `testing` are left out, so that `import *` works without their extras.
__all__ = [
    "Action",
    "Blunder",
    "CallTime",
    "Card",
    "Cards",
    "CardsLike",
    "Challenge",
    "ChallengePolicy",
    "Collect",
    "Contest",
    "Cooldown",
    "Cue",
    "Effect",
    "Ending",
    "Entry",
    "Event",
    "Explanation",
    "Extras",
    "Flip",
    "Foul",
    "FoulCount",
    "FoulKind",
    "Game",
    "GivePile",
    "Goal",
    "Host",
    "IllegalAction",
    "InvalidType",
    "InvalidValue",
    "Join",
    "Lead",
    "Leave",
    "Lock",
    "Locked",
    "Log",
    "LogError",
    "LogHeader",
    "LogWarning",
    "Match",
    "News",
    "Pattern",
    "Pay",
    "Penalty",
    "Place",
    "Play",
    "Plugin",
    "Race",
    "Rank",
    "Reason",
    "RecordedLog",
    "Recorder",
    "Referee",
    "Refill",
    "Remove",
    "Report",
    "Rules",
    "RulesError",
    "Sanction",
    "SeatSummary",
    "SimulationError",
    "Slap",
    "SlapkitError",
    "Source",
    "State",
    "Suit",
    "Summary",
    "Taken",
    "Timing",
    "TooFewRaces",
    "Trigger",
    "View",
    "Who",
    "bots",
    "cards",
    "challenges",
    "deck",
    "dumps",
    "dumps_rules",
    "effects",
    "events",
    "find_rules",
    "from_data",
    "json_schema",
    "limits",
    "load",
    "load_rules",
    "loads",
    "loads_rules",
    "narrate",
    "patterns",
    "penalties",
    "presets",
    "printable",
    "read_log",
    "replace_file",
    "save",
    "save_rules",
    "simulate",
    "suggest_handicaps",
    "summary",
    "svg",
    "to_data",
    "triggers",
]

# These are imported on first use, so that a program that only plays starts quickly.
_LAZY_MODULES = ("bots", "rl", "svg", "testing")
_LAZY_NAMES = {
    "formats": (
        *("LogHeader", "Plugin", "RecordedLog", "Recorder", "dumps", "find_rules", "from_data"),
        *("load", "load_rules", "loads", "read_log", "save", "to_data"),
        *("dumps_rules", "json_schema", "loads_rules", "replace_file", "save_rules"),
    ),
    "results.handicaps": ("suggest_handicaps",),
    "host": ("Host", "News"),
    "referee": ("Race", "Referee", "Timing"),
    "simulation": ("Report", "simulate"),
    "results.summary": ("SeatSummary", "Summary", "summary"),
}

if not TYPE_CHECKING:  # Type checkers would otherwise accept any misspelt name.

    def __getattr__(name):
        if name in _LAZY_MODULES:
            return import_module(f"slapkit.{name}")
        for module, names in _LAZY_NAMES.items():
            if name in names:
                globals()[name] = getattr(import_module(f"slapkit.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module 'slapkit' has no attribute {name!r}")

    def __dir__():
        return sorted({*globals(), *__all__})

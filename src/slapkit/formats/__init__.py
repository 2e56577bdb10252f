"""Logs, rules files and wire data. One mapping between values and plain data serves all three."""

from slapkit.formats.data import from_data, to_data
from slapkit.formats.kinds import Plugin
from slapkit.formats.log_lines import LogHeader
from slapkit.formats.reading import RecordedLog, load, loads, read_log
from slapkit.formats.rules_files import find_rules, load_rules
from slapkit.formats.writing import Recorder, dumps, save

__all__ = [
    "LogHeader",
    "Plugin",
    "RecordedLog",
    "Recorder",
    "dumps",
    "find_rules",
    "from_data",
    "load",
    "load_rules",
    "loads",
    "read_log",
    "save",
    "to_data",
]

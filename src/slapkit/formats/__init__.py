"""Logs, rules files and wire data. One mapping between values and plain data serves all three."""

from slapkit.formats.atomic_write import replace_file
from slapkit.formats.data import from_data, to_data
from slapkit.formats.data.registry import Plugin
from slapkit.formats.read_logs import LogHeader, RecordedLog, load, loads, read_log
from slapkit.formats.rules_files import dumps_rules, find_rules, load_rules, loads_rules, save_rules
from slapkit.formats.schema import json_schema
from slapkit.formats.write_logs import Recorder, dumps, save

__all__ = [
    "LogHeader",
    "Plugin",
    "RecordedLog",
    "Recorder",
    "dumps",
    "dumps_rules",
    "find_rules",
    "from_data",
    "json_schema",
    "load",
    "load_rules",
    "loads",
    "loads_rules",
    "read_log",
    "replace_file",
    "save",
    "save_rules",
    "to_data",
]

"""The table of `slapkit serve`, for use in a page of your own. These names need no extra."""

from pathlib import Path

from slapkit.apps.browser.commentary import message_for
from slapkit.apps.browser.table import Table
from slapkit.apps.sheet import rule_sheet

PAGE: Path = Path(__file__).with_name("page")
"""The folder that has `table.js`, and the files that it loads. Serve it as static files."""

__all__ = ["PAGE", "Table", "message_for", "rule_sheet"]

"""The cookbook page, read as data. The page is the only place where its rules are written."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from slapkit import presets

PAGE = Path(__file__).parent.parent / "games/cookbook.md"
_ENTRY = re.compile(
    r"^### (?P<title>.+)\n\n(?P<about>.+)\n\n(?:(?P<notes>\*\*.+)\n\n)?"
    r"```(?P<language>toml|python)\n(?P<code>[^`]+)```\n",
    re.MULTILINE,
)
_NOTE = re.compile(r"\*\*([^*]+)\*\* ([^.]+)\.")
_MIX = re.compile(r"<!-- Play: (\S+) -->")


@dataclass(frozen=True)
class Entry:
    anchor: str
    section: str
    title: str
    about: str
    language: str
    code: str
    games: tuple[str, ...]  # The presets that it is made for, or is the default in.
    default_in: tuple[str, ...]
    needs: tuple[str, ...]  # The anchors of other entries.
    not_with: Mapping[str, str]  # The anchors of others, each with the reason.

    @property
    def is_whole_game(self) -> bool:
        return self.code.startswith("extends")


@cache
def entries() -> dict[str, Entry]:
    """Return every entry, by the anchor of its heading."""
    found = {}
    for section in re.split(r"(?m)^## ", PAGE.read_text(encoding="utf-8")):
        for entry in _ENTRY.finditer(section):
            notes = _NOTE.findall(entry["notes"] or "")
            found[anchor(entry["title"])] = Entry(
                anchor(entry["title"]),
                section.partition("\n")[0],
                *entry.group("title", "about", "language", "code"),
                games=_games(notes, "Default", "Made for"),
                default_in=_games(notes, "Default"),
                needs=tuple(link for link, _ in _links(notes, "Needs")),
                not_with=dict(_links(notes, "Not with")),
            )
    return found


def _games(notes: list[tuple[str, str]], *labels: str) -> tuple[str, ...]:
    by_title = {preset().name: name for name, preset in presets.ALL.items()}
    lists = [text.removeprefix("in ") for label, text in notes if label in labels]
    return tuple(by_title[title] for text in lists for title in re.split(", | and ", text))


def _links(notes: list[tuple[str, str]], label: str) -> list[tuple[str, str]]:
    """Return each anchor that some notes link to, with the reason that its note gives."""
    return [
        (link, text.partition(", because ")[2])
        for each, text in notes
        for link in re.findall(r"\(#([\w-]+)\)", text) * (each == label)
    ]


def anchor(title: str) -> str:
    return re.sub(r"[\s-]+", "-", re.sub(r"[^\w\s-]", "", title).lower())


def with_links(markdown: str) -> str:
    """Put a link to the playground under each entry that it can play. Leave other pages alone."""

    def link(anchors: str, label: str) -> str:
        address = f"../playground/index.md?cookbook={anchors}"
        return f'[Play it]({address}){{ .md-button aria-label="Play it: {label}" }}'

    def linked(entry: re.Match[str]) -> str:
        playable = entry["language"] == "toml"
        return entry[0] + f"\n{link(anchor(entry['title']), entry['title'])}\n" * playable

    if not _MIX.search(markdown):
        return markdown
    return _MIX.sub(lambda mix: link(mix[1], "this mix"), _ENTRY.sub(linked, markdown))

"""The screens and the keys."""

import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Footer, RichLog, Static

from slapkit import IllegalAction, LogError, Rules, Source, printable

from . import commentary, drawing
from .saving import Saver
from .table import YOU, Table


class RuleSheet(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,question_mark,q", "dismiss", "Back to the game")
    ]

    def __init__(self, rules: Rules) -> None:
        super().__init__()
        self.rules = rules

    def compose(self) -> ComposeResult:
        with VerticalScroll(id="sheet"):
            for line in filter(None, self.rules.describe().splitlines()):
                yield Static(Text(line.strip()), classes="rule" if line[0] == " " else "heading")
        yield Footer()


class SlapApp(App[None]):
    """Plays each of `tables` in turn. Tests pass a `clock` of their own."""

    TITLE = "slapkit"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "slap", "Slap"),
        Binding("enter", "play", "Play", key_display="enter"),
        Binding("h", "play_from('hand')", "Hand"),
        Binding("r", "play_from('reserve')", "Reserve"),
        Binding("n", "deal", "New game"),
        Binding("p", "pause", "Pause"),
        Binding("question_mark", "rules", "Rules"),
        Binding("s", "save", "Save"),
        Binding("q", "quit", "Quit"),
    ]

    def __init__(
        self, tables: Iterator[Table], logs: Path, clock: Callable[[], float] = time.monotonic
    ) -> None:
        super().__init__()
        self.tables, self.logs, self.clock = tables, logs, clock
        self.table, self.saver = next(tables), Saver(logs)
        self.paused = False
        self.last_tick = clock()
        self.explained: set[str] = set()
        self.drawn: object = None
        self.offered = self.keys_to_offer()

    def compose(self) -> ComposeResult:
        self.pile, self.status = Static(id="pile"), Static(id="status")
        self.seats = Static(id="seats")
        self.story = RichLog(id="story", wrap=True, min_width=20, max_lines=1000)
        self.pile.border_title = Text(printable(self.table.view.rules.name))
        yield self.pile
        yield self.status
        yield Horizontal(self.seats, self.story)
        yield Footer()

    def on_mount(self) -> None:
        self.set_interval(1 / 50, self.tick)

    def tick(self) -> None:
        self.catch_up()
        self.draw()

    def catch_up(self) -> None:
        """Give the table the time that has passed, unless the person cannot see it."""
        now = self.clock()
        if not self.paused and len(self.screen_stack) == 1:
            self.table.wait(now - self.last_tick)
        self.last_tick = now

    def draw(self) -> None:
        table, view = self.table, self.table.view
        while table.news:
            for line in commentary.tell(table.news.pop(0), self.explained):
                self.story.write(line)
        scene = (view, table.slapped, self.paused, self.pile.size, self.seats.size)
        if scene == self.drawn:
            return
        self.drawn = scene
        status = [commentary.situation(view)]
        if table.slapped:
            verdict = commentary.verdict(view, table.slapped, table.referee.race)
            status = [*status, verdict] if view.over else [verdict]
        if self.paused:  # The pile is hidden, or a pause would be time to study it.
            self.pile.update("")
            self.status.update("Paused. Press p to go on, or n to deal again.")
        else:
            self.pile.update(drawing.pile(view, table.slapped, self.pile.size.width))
            self.status.update(Text("\n").join(status))
        self.pile.border_subtitle = drawing.counts(view)
        self.seats.update(drawing.seats(view, self.seats.size.height))
        if (offered := self.keys_to_offer()) != self.offered:
            self.offered = offered
            self.refresh_bindings()
        table.shown()

    def keys_to_offer(self) -> dict[str, bool]:
        """Offer only the keys that make sense. A stray `n` must not end a live game."""
        view = self.table.view
        playing = not self.paused and not view.over
        broke = not view.hand_sizes[YOU] and not view.reserve_sizes[YOU]
        return {
            "slap": playing,
            "play": playing,
            "play_from": playing and view.rules.reserve_size > 0,
            "deal": not playing or (broke and not view.may_slap),
            "pause": not view.over,
        }

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.offered.get(action, True)

    def action_slap(self) -> None:
        self.catch_up()  # A bot that was due first acts first.
        self.table.slap()
        self.draw()

    def action_play(self, source: Source | None = None) -> None:
        self.catch_up()
        try:
            self.table.play(source)
        except IllegalAction as error:
            self.story.write(commentary.refusal(error.reason))
        self.draw()

    def action_play_from(self, source: str) -> None:
        self.action_play(Source(source))

    def action_deal(self) -> None:
        self.table, self.saver, self.paused = next(self.tables), Saver(self.logs), False
        self.story.clear()
        self.draw()

    def action_pause(self) -> None:
        self.catch_up()
        self.paused = not self.paused and not self.table.view.over
        self.draw()

    def action_rules(self) -> None:
        self.push_screen(RuleSheet(self.table.view.rules))

    def action_save(self) -> None:
        try:
            path = self.saver.save(self.table.referee.game)
        except (OSError, LogError) as error:
            self.notify(printable(f"Not saved: {error}"), severity="error", markup=False)
        else:
            self.notify(printable(f"Saved to {path}"), markup=False)

"""The screens and the keys."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.screen import ModalScreen
from textual.widgets import Footer, RichLog, Static

from slapkit import IllegalAction, LogError, Rules, Source, printable, summary
from slapkit.apps.sheet import rule_sheet
from slapkit.apps.terminal import cards, commentary, drawing
from slapkit.apps.terminal.held_keys import HeldKeys
from slapkit.apps.terminal.saving import Saver
from slapkit.apps.terminal.table import YOU, Table

_PAUSED = "Paused. Press p to go on, or n to deal again: this game then counts for nobody."
_QUIT = "This game is not saved. Press s to save it, q to quit, or p to go on."


class RuleSheet(ModalScreen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape,question_mark,q,Q", "dismiss", "Back to the game")
    ]

    def __init__(self, rules: Rules) -> None:
        super().__init__()
        self.rules = rules

    def compose(self) -> ComposeResult:
        with VerticalScroll(id="sheet"):
            for line in filter(None, rule_sheet(self.rules).splitlines()):
                yield Static(Text(line.strip()), classes="rule" if line[0] == " " else "heading")
        yield Footer()


class SlapApp(App[None]):
    """Shows a table. Tests pass a `clock` of their own."""

    TITLE = "slapkit"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("space", "slap", "Slap"),
        Binding("enter", "play", "Play", key_display="enter"),
        Binding("h,H", "play_from('hand')", "Hand"),
        Binding("r,R", "play_from('reserve')", "Reserve"),
        Binding("n,N", "deal", "New game"),
        Binding("p,P", "pause", "Pause"),
        Binding("b,B", "hand_over", "Bot"),
        Binding("question_mark", "rules", "Rules"),
        Binding("s,S", "save", "Save"),
        Binding("q,Q", "quit", "Quit"),
    ]

    def __init__(
        self,
        table: Table,
        logs: Path,
        clock: Callable[[], float] = time.monotonic,
        *,
        level: str = "rival",
        notices: Sequence[str] = (),
    ) -> None:
        super().__init__()
        self.table, self.logs, self.clock, self.saver = table, logs, clock, Saver(logs, level)
        self.notices, self.keys, self.asked_to_quit = notices, HeldKeys(), False
        self.last_tick = clock()
        self.explained: set[str] = set()
        self.drawn: object = None
        self.offered = self.keys_to_offer()

    def compose(self) -> ComposeResult:
        self.pile, self.status = Static(id="pile"), Static(id="status")
        self.seats, self.standings = Static(id="seats"), Static()
        self.ending = VerticalScroll(self.standings, id="ending")
        self.story = RichLog(id="story", wrap=True, min_width=20, max_lines=1000)
        self.pile.border_title = Text(printable(self.table.view.rules.name))
        yield self.pile
        yield self.status
        yield self.ending
        yield Horizontal(self.seats, self.story)
        yield Footer(compact=True)

    def on_mount(self) -> None:
        # The game covers standard error.
        for warning in (*self.notices, *self.table.view.rules.warnings()):
            self.story.write(Text(printable(f"Warning: {warning}"), "italic"))
        self.set_interval(1 / 50, self.tick)

    def tick(self) -> None:
        self.keys.tick(self.clock())
        if not self.keys.waiting:
            self.catch_up()
            self.draw()

    def catch_up(self) -> None:
        """Give the table the time that has passed."""
        self.keys.flush()
        now = self.clock()
        self.table.wait(now - self.last_tick)
        self.last_tick = now

    def draw(self) -> None:
        table, view = self.table, self.table.view
        while table.news:
            for line in commentary.tell(table.news.pop(0), self.explained):
                self.story.write(line)
        paused, clock = table.host.paused, drawing.clock(view, table.latest.time_left)
        status = commentary.status(table.latest, table.taking)
        self.asked_to_quit &= paused
        scene = (
            view,
            table.taking,
            paused,
            self.asked_to_quit,
            clock,
            status,
            self.pile.size,
            self.seats.size,
        )
        if scene == self.drawn:
            return
        self.drawn = scene
        self.set_class(paused, "paused")
        if paused:  # Every card is hidden, or a pause would be time to study them.
            self.pile.update("")
            self.status.update(_QUIT if self.asked_to_quit else _PAUSED)
        else:
            self.pile.update(cards.face_up(view, table.taking, self.pile.size.width))
            self.status.update(Text("\n").join(status))
        self.pile.border_subtitle = drawing.counts(view)
        self.seats.update(drawing.seats(view, self.seats.size.height))
        self.seats.border_title, self.seats.border_subtitle = drawing.direction(view), clock
        if view.over:
            figures = summary(table.host.game)
            self.standings.update(drawing.standings(view, figures))
            self.ending.border_subtitle = drawing.how_you_did(figures.seats[YOU])
            self.ending.border_title = drawing.tally(view, table.latest.wins)
        if view.over != self.has_class("over"):
            self.set_class(view.over, "over")
            (self.ending if view.over else self.story).focus()
            self.story.scroll_end(animate=False)
        if (offered := self.keys_to_offer()) != self.offered:
            self.offered = offered
            self.refresh_bindings()
        table.shown()

    def keys_to_offer(self) -> dict[str, bool]:
        """Offer only the keys that make sense. A stray `n` must not end a live game."""
        view = self.table.view
        playing = not (self.table.host.paused or view.over or self.table.stood_in)
        return {
            "slap": playing,
            "play": playing and not view.slapped,
            "play_from": playing and not view.slapped and view.rules.reserve_size > 0,
            "deal": not playing or self.table.watching,
            "pause": not view.over,
            "hand_over": not view.over and not self.table.watching,
        }

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.offered.get(action, True)

    def pressed(self, key: str, act: Callable[[], None]) -> None:
        if not self.keys.waiting:
            self.catch_up()  # A bot that was due first acts first.
        self.keys.arrived(key, self.clock(), act)
        if not self.keys.waiting:  # Drawing a newer pile would change what the key is aimed at.
            self.draw()

    def action_slap(self) -> None:
        self.pressed("slap", self.table.slap)

    def action_play(self, source: Source | None = None) -> None:
        self.pressed(f"play {source}", partial(self.play_card, source))

    def play_card(self, source: Source | None) -> None:
        try:
            self.table.play(source)
        except IllegalAction as error:
            self.story.write(commentary.refusal(error.reason))

    def action_play_from(self, source: str) -> None:
        self.action_play(Source(source))

    def action_hand_over(self) -> None:
        self.catch_up()
        self.table.hand_over()
        self.draw()

    def action_deal(self) -> None:
        self.catch_up()  # Or the new game would be charged for time before its deal.
        self.table.rematch()
        self.saver = Saver(self.logs, self.saver.level)
        self.story.clear()
        self.draw()

    def action_pause(self) -> None:
        self.catch_up()
        if self.table.host.paused:
            self.table.resume()
        elif not self.table.view.over:
            self.table.pause()
        self.draw()

    def action_rules(self) -> None:
        if self.table.host.paused or self.table.view.over:
            self.push_screen(RuleSheet(self.table.view.rules))
        else:
            self.action_pause()
            self.push_screen(RuleSheet(self.table.view.rules), lambda _: self.action_pause())

    async def action_quit(self) -> None:
        game = self.table.host.game
        if self.asked_to_quit or game.over or not game.log or self.saver.saved is game:
            self.exit()
            return
        if not self.table.host.paused:
            self.action_pause()
        self.asked_to_quit = True
        self.draw()

    def action_save(self) -> None:
        try:
            path = self.saver.save(self.table.host.game)
        except (OSError, LogError) as error:
            self.notify(printable(f"Not saved: {error}"), severity="error", markup=False)
        else:
            self.notify(printable(f"Saved to {path}"), markup=False)
            self.asked_to_quit = False

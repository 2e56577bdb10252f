"""Two people and a bot on one screen, for the best of five games.

    python examples/pygame_table.py [RULES]

Closing the window saves the match in match.json, and the next start goes on with it.
"""

import json
import math
import sys
from contextlib import suppress
from pathlib import Path
from time import monotonic

import pygame
from pygame import Vector2

from slapkit import (
    Collect,
    Game,
    Host,
    IllegalAction,
    Play,
    Slap,
    Source,
    events,
    find_rules,
    replace_file,
)
from slapkit.bots import Rival

FLIGHT = 0.25  # The seconds that a card is in the air.
GAMES, NAMES = 5, ["Left", "Robot", "Right"]
KEYS = {
    "q": Play(0, Source.HAND),
    "w": Play(0, Source.RESERVE),
    "a": Slap(0),
    "p": Play(2, Source.HAND),
    "o": Play(2, Source.RESERVE),
    "l": Slap(2),
}
SIZE, MIDDLE = (900, 600), Vector2(450, 330)
SEATS = [Vector2(110, 330), Vector2(450, 100), Vector2(790, 330)]
SITTING_OUT = (
    "After a wrong slap that cost you nothing, or your second since a pile was won, "
    "you sit out the next four cards."
)
FELT, BACK, GOLD = "#17603f", "#97232b", "#ffd24a"


def new_host(rules, now):
    # On one screen, whatever one person sees, all see. So nobody's hand may face outward, or the
    # bot alone would know the cards that are coming.
    rules = rules.evolve(hands_face_out=False, time_limit=rules.time_limit or 120)
    bot = Rival(reaction=0.9, pace=1.0)
    return Host(Game.deal(rules, NAMES), now=now, bots={1: bot}, show_delay=FLIGHT)


class Match:
    """The host, and what is on the screen, which is one flight behind it."""

    def __init__(self, host):
        self.host, self.news = host, host.news(None)  # A spectator's news has no hidden cards.
        self.shown, self.lines, self.untold = self.news.view, [], []
        self.flights, self.lands_at, self.cards_out = [], 0.0, [0] * len(NAMES)

    @property
    def decided(self):
        wins = self.news.wins
        return max(wins) > GAMES / 2 or sum(wins) == GAMES

    def press(self, key, now):
        host, view = self.host, self.shown
        if key == "space" and not view.over:
            (host.resume if host.paused else host.pause)(now)
        elif key == "return" and view.over and host.game.over and not self.decided:
            host.rematch(at=now)
        elif action := KEYS.get(key):
            if isinstance(action, Play) and view.slapped:
                return  # Everyone must slap this match, and to collect it is to give up.
            if isinstance(action, Play) and view.owed_to == action.seat:
                action = Collect(action.seat)
            with suppress(IllegalAction):  # Such as playing with no cards, or in a pause.
                host.submit(action.aimed_at(view.tick), at=now)

    def update(self, now):
        self.host.advance(now)
        before, self.news = self.news, self.host.news(None, self.news.cursor)
        self.untold += self.news.narrate()  # A sentence must not give a card away before it lands.
        if self.news.view.tick != before.view.tick:
            self.flights, self.lands_at = list(self.flights_for(self.news.events)), now + FLIGHT
        if now >= self.lands_at:
            self.lines = [*self.lines, *self.untold][-3:]
            self.shown, self.flights, self.untold = self.news.view, [], []
            for seat in self.shown.cooling:
                self.cards_out[seat] = self.host.news(seat, self.news.cursor).cooldown_cards

    def flights_for(self, happened):
        for event in happened:
            if isinstance(event, events.Played):
                yield SEATS[event.seat], self.pile_of(event.seat)
            elif isinstance(event, events.PileWon):
                yield MIDDLE, SEATS[event.seat]

    def pile_of(self, seat):
        own = self.shown.rules.own_piles and seat is not None
        return SEATS[seat].lerp(MIDDLE, 0.55 if seat == 1 else 0.45) if own else MIDDLE


class Picture:
    def __init__(self, screen):
        self.screen = screen
        fonts = "dejavusans,segoeuisymbol,applesymbols"  # Each has the signs of the suits.
        self.tiny, self.small, self.large = (pygame.font.SysFont(fonts, n) for n in (11, 16, 26))

    def write(self, text, at, colour="white", font=None):
        image = (font or self.small).render(text, True, colour)
        self.screen.blit(image, image.get_rect(center=at))

    def card(self, at, rules=None, card=None):
        """Draw a card's face or, with no card, its back."""
        box = pygame.Rect(0, 0, 76, 100)
        box.center = at
        pygame.draw.rect(self.screen, "white" if card else BACK, box, border_radius=8)
        pygame.draw.rect(self.screen, "gray70", box, 2, border_radius=8)
        if card and (name := rules.name_of(card)):
            for row, word in enumerate(name.split()):
                self.write(word, at + Vector2(0, 20 * row - 15), "black", self.tiny)
        elif card:
            self.write(str(card), at, "#c1231d" if card.red else "black", self.large)

    def draw(self, match, now):
        view, news = match.shown, match.news
        self.screen.fill(FELT)
        for seat in range(len(SEATS)):
            self.seat(view, seat, news.wins[seat], match.cards_out[seat])
        if news.paused:  # Hide the cards, or a pause would be time to study them.
            self.write("Paused. Press Space to go on.", MIDDLE, GOLD, self.large)
        elif view.over:
            self.write(self.result(match), MIDDLE, GOLD)
        else:
            for start, end in match.flights:  # A card turns over as it lands.
                self.card(end.lerp(start, pygame.math.clamp((match.lands_at - now) / FLIGHT, 0, 1)))
            self.piles(match)
        for row, line in enumerate([] if news.paused else match.lines):
            self.write(line, (450, 490 + 22 * row))
        clock = f"Game {news.game_number + 1} of {GAMES}: {math.ceil(news.time_left)} s left"
        self.write(clock, (130, 25))
        self.write("Space pauses", (810, 25))
        self.write(SITTING_OUT, (450, 580), font=self.tiny)

    def seat(self, view, seat, wins, cards_out):
        at, reserve = SEATS[seat], view.reserve_sizes[seat]
        if view.hand_sizes[seat] + reserve:
            self.card(at)
        self.write(f"{view.hand_sizes[seat]}" + f" + {reserve}" * bool(reserve), at)
        colour = GOLD if view.turn == seat else "white"
        self.write(f"{view.names[seat]}: {wins} won", at - (0, 68), colour)
        if seat in view.cooling:
            self.write(
                f"Out for {cards_out} more" if cards_out else "Slap the next", at - (0, 88), GOLD
            )
        keys = [key.upper() for key, action in KEYS.items() if action.seat == seat]
        jobs = zip(keys, ["play", view.rules.reserve_size and "reserve", "slap"], strict=False)
        for row, label in enumerate(f"{key}: {job}" for key, job in jobs if job):
            self.write(label, at + Vector2(0, 70 + 20 * row))

    def piles(self, match):
        view = match.shown
        if view.rules.own_piles:
            for owner, card in zip(view.top_owners, view.tops, strict=True):
                self.card(match.pile_of(owner), view.rules, card)
        else:  # Patterns read the top few cards, and the bottom one.
            cards = [*view.pile[:1], *view.pile[1:][-4:]]
            for place, card in enumerate(cards):
                gap = 20 * (place == 0 and len(view.pile) > len(cards))
                x = 80 * (place - (len(cards) - 1) / 2) - gap
                self.card(MIDDLE + Vector2(x, 0), view.rules, card)
        if view.call:
            self.write(f"“{view.call}”", MIDDLE - (0, 80), GOLD, self.large)

    def result(self, match):
        wins, view = match.news.wins, match.shown
        if not match.decided:
            return f"{view.names[view.winner]} wins. Press Enter for the next game."
        best = [name for name, won in zip(view.names, wins, strict=True) if won == max(wins)]
        return f"The match goes to {' and '.join(best)}."


def main(rules="ers", saved=Path("match.json")):
    if saved.exists():
        print(f"Going on with the match in {saved}. For a new one, delete that file.")
        host = Host.restore(json.loads(saved.read_bytes()), now=monotonic())
    else:
        host = new_host(find_rules(rules), monotonic())
    match = Match(host)
    pygame.display.init()
    pygame.font.init()
    pygame.display.set_caption(host.game.rules.name)
    picture, frames = Picture(pygame.display.set_mode(SIZE)), pygame.time.Clock()
    try:
        while not pygame.event.peek(pygame.QUIT):
            for event in pygame.event.get(exclude=pygame.QUIT):
                if event.type == pygame.KEYDOWN:
                    match.press(pygame.key.name(event.key), monotonic())
            match.update(now := monotonic())
            picture.draw(match, now)
            pygame.display.flip()
            frames.tick(120)  # Keys are timed once a frame, so more frames make races fairer.
    finally:
        if not host.game.over:
            host.pause()
        replace_file(saved, json.dumps(host.snapshot(log=True)))
        if match.decided:
            saved.unlink()
        pygame.quit()


if __name__ == "__main__":
    main(*sys.argv[1:2])

// A typed client. `check` in this folder generates the four modules that it imports.
import type { Event } from "./event.js";
import type { Message } from "./message.js";
import type { News } from "./news.js";
import type { View } from "./view.js";

/** Keeps each seat's number of face-down cards from events alone, as an animation must. */
export function follow(held: number[], event: Event): void {
  switch (event.kind) {
    case "played":
      held[event.seat] -= 1;
      return;
    case "pile_won":
      held[event.seat] += event.cards.length;
      return;
    case "cards_moved":
      held[event.seat] -= event.cards.length;
      if (typeof event.to === "number") held[event.to] += event.cards.length;
      return;
    case "refilled":
      held[event.seat] += event.cards.length;
      return;
    case "joined":
      held.push(0);
      return;
    default:
      return; // No other event moves a face-down card, and a later release may add kinds.
  }
}

export function cardsHeld(view: View): number[] {
  return view.hand_sizes.map((size, seat) => size + view.reserve_sizes[seat]);
}

/** What to tell a player who is sitting out after a wrong slap, or "" if they are not. */
export function sittingOut({ view, cooldown_cards: cards }: News): string {
  if (view.seat === null || !view.cooling?.includes(view.seat)) return "";
  return cards ? `Cards left to sit out: ${cards}` : "You may slap the next card";
}

/** In a game of duels, a match of two or more cards is only for the players of those cards. */
function slapIsGood(view: View): boolean {
  if (!view.may_slap) return false;
  const forAnyone = view.matches.filter(
    (match) => view.rules.contest !== "duel" || match.positions.length < 2,
  );
  return forAnyone.length > 0 || Boolean(view.in_duel);
}

/** `reaction` is the seconds from showing this view to the player's action. */
export function reply(view: View, reaction: number): Message | undefined {
  const timing = { seen: view.tick, reaction };
  if (slapIsGood(view)) return { kind: "slap", ...timing };
  const move = view.moves[0];
  return move?.kind === "play" || move?.kind === "collect" ? { ...move, ...timing } : undefined;
}

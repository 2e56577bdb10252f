// What a screen reader is told. One live region says everything, so that nothing is said twice.
import { make } from "./table.dom.js";
import { call, coolingDown, sittingOut, status } from "./table.words.js";

const RANKS = { A: "ace", J: "jack", Q: "queen", K: "king" };
const SUITS = { "♠": "spades", "♥": "hearts", "♦": "diamonds", "♣": "clubs" };
const LINES_KEPT = 12;

// Screen readers skip the signs of the suits, or give them odd names.
export const inWords = (text) =>
  text.replace(/\b(10|[2-9AJQK])([♠♥♦♣])/g, (_, rank, suit) => `${RANKS[rank] ?? rank} of ${SUITS[suit]}`).replace(/\bJK\b/g, "joker");

const mustMove = (view) => view.moves.length > 0 && !view.slapped;

// Whether the player has a new move to make. That includes each card of an answer to a challenge.
export const isNewTurn = ({ view }, before) => mustMove(view) && !(before && mustMove(before.view) && before.view.tick === view.tick);

export class Speech {
  #region;

  constructor(root) {
    this.#region = root.querySelector(".speech");
  }

  tell(message, before) {
    const { view, events, lines } = message;
    const has = (kind, seat) => events.some((event) => event.kind === kind && (seat ?? event.seat) === event.seat);
    const opening = `${status(message)}.`;
    const said = before ? [...lines] : [view.winner === null ? opening : lines.at(-1)];
    if (before && has("played") && view.call) said.push(`The call is ${call(message)}.`);
    if (before && has("cooldown_started", view.seat) && sittingOut(view, view.seat)) said.push(coolingDown(message));
    if (before && isNewTurn(message, before)) said.push(view.owed_to === null ? "Your turn." : "Collect the pile.");
    this.say(said.join(" "));
  }

  say(text) {
    if (text) this.#region.append(make("p", "", inWords(text)));
    while (this.#region.children.length > LINES_KEPT) this.#region.firstChild.remove();
  }
}

// The seats: each player's cards, name and note.
import { stack } from "./table.cards.js";
import { fitted, make } from "./table.dom.js";
import { counted, handicap, hasLeft, inDuel, note } from "./table.words.js";

export function drawSeats(root, message) {
  // Your seat is nearest, and the others go round clockwise from your left.
  const { seat: yours, names, rules } = message.view;
  const [near, ...others] = names
    .map((_, step) => (step + (yours ?? 0)) % names.length)
    .filter((seat) => seat === yours || !hasLeft(message, seat))
    // Seats are kept from one message to the next, so that their animations run on.
    .map((seat) => drawSeat(seatIn(root, seat) ?? make("div", "seat"), message, seat));
  root.querySelector(".mine").replaceChildren(near);
  root.querySelector(".others").replaceChildren(...others);
  const layout = root.querySelector(".layout");
  layout.style.setProperty("--others", Math.max(1, others.length));
  layout.classList.toggle("own", Boolean(rules.own_piles));
  layout.classList.toggle("crowded", others.length > 3);
  layout.classList.toggle("packed", others.length > 4);
  layout.classList.toggle("full", others.length > 6);
}

export const seatIn = (root, seat) => root.querySelector(`[data-seat="${seat}"]`);

function drawSeat(element, message, seat) {
  const { view, slowest } = message;
  const [names, pile, score] = [message.card_names, view.piles?.[seat], view.scores?.[seat]];
  const stacks = [stack("hand", view.hand_sizes[seat], view.fronts[seat], names)];
  if (view.rules.reserve_size) stacks.push(stack("reserve", view.reserve_sizes[seat]));
  if (pile) stacks.push(stack("up", pile.length, pile.at(-1), names));
  // A name is never cut short, as its end may be all that tells it from another.
  const name = fitted("b", "name", view.names[seat]);
  const badges = score === undefined ? [] : [make("b", "score", counted(score, "pt"))];
  const delay = message.seats[seat].handicap;
  if (delay) badges.push(Object.assign(make("b", "handicap", handicap(delay)), { title: "Handicap: added to each slap" }));
  element.dataset.seat = seat;
  element.setAttribute("role", "group");
  element.setAttribute("aria-label", view.names[seat]);
  element.classList.toggle("turn", view.turn === seat && !view.slapped);
  element.classList.toggle("slapped", Boolean(view.slapped?.includes(seat)));
  element.classList.toggle("lost", !view.slapped && slowest.includes(seat));
  element.classList.toggle("out", !view.hand_sizes[seat] && !view.reserve_sizes[seat] && !pile?.length);
  element.classList.toggle("duel", inDuel(view, seat));
  const footer = make("small", "footer", ...badges, make("span", "note", note(message, seat)));
  element.replaceChildren(make("div", "stacks", ...stacks), name, footer);
  return element;
}

// Cards: one card, a stack, a fanned pile, and their movements.
import { fitted, make } from "./table.dom.js";
import { inWords } from "./table.speech.js";

const SUITS = { S: "♠", H: "♥", D: "♦", C: "♣" };
const FACES = { J: "♞", Q: "♛", K: "♚" };
const FANNED = 4;
export const calm = matchMedia("(prefers-reduced-motion: reduce)");

// True from when cards are taken until the next one is played.
export const nothingToSlap = (view) => (view.rules.own_piles ? view.top_player === null : !view.pile.length);

// A card that has a name shows only that name. Its own rank, suit and colour would only confuse.
function card(code, names) {
  if (!code) return make("div", "card back");
  const face = names[code] === undefined ? ordinary(code) : named(names[code]);
  face.dataset.card = code;
  face.setAttribute("role", "img");
  face.setAttribute("aria-label", names[code] ?? inWords(code.replace(/[SHDC]$/, (suit) => SUITS[suit])));
  return face;
}

function ordinary(code) {
  const [rank, suit] = code === "JK" ? ["★", ""] : [code.slice(0, -1), code.at(-1)];
  const [symbol, colour] = [SUITS[suit] ?? "", suit ? ("HD".includes(suit) ? "red" : "black") : "joker"];
  const corner = make("span", "corner", rank, make("br"), symbol);
  return make("div", `card ${colour}`, corner, make("span", "pip", FACES[rank] ?? (symbol || rank)));
}

// Of "3 bananas", the number goes in the corner.
function named(name) {
  const [, number = "", label] = name.match(/^(?:(\d\d?) )?(.*)$/s);
  return make("div", "card named", make("span", "corner", number, number && " "), fitted("span", "label", label));
}

export function stack(kind, size, front, names) {
  const top = size ? card(front, names) : make("div", "card gap");
  const element = make("div", `stack ${kind} ${size > 1 ? "deep" : ""}`, top, make("span", "count", size));
  element.setAttribute("role", "group");
  element.setAttribute("aria-label", kind === "up" ? "face-up pile" : kind);
  return element;
}

// The middle of the table: the pile or, if each player has their own, the pool.
export function middle(message) {
  const { rules, pile, pool } = message.view;
  if (!rules.own_piles) return fan(pile, message.card_names);
  return pool ? [stack("pool", pool.length, pool.at(-1), message.card_names)] : [];
}

// The top few cards, the bottom one (some patterns need it), and any that made the match.
function fan(pile, names, matched = []) {
  const shown = [...pile.keys()].filter(
    (at) => at === 0 || at >= pile.length - FANNED || matched.includes(at),
  );
  return shown.map((at, place) => {
    const face = card(pile[at], names);
    face.classList.toggle("apart", shown[place + 1] > at + 1);
    face.classList.toggle("matched", matched.includes(at));
    face.style.rotate = `${((at * 5) % 7) - 3}deg`;
    return face;
  });
}

// Hold a taken pile up with its match picked out, then slide it to the seat.
export function sweep(holder, { pile, tops = pile, matches, how }, seat, message) {
  const matched = matches.flatMap((match) => match.positions);
  let cards = fan(tops, message.card_names, matched);
  if (message.view.rules.own_piles) cards = cards.filter((each) => each.matches(".matched"));
  holder.classList.toggle("picked", matches.length > 0);
  holder.replaceChildren(...cards);
  for (const each of cards) {
    const away = calm.matches || !seat ? {} : { translate: towards(seat, each, 1), scale: 0.4 };
    const timing = { delay: matches.length || how ? 1300 : 300, duration: 350, easing: "ease-in" };
    each.animate({ ...away, opacity: 0 }, timing).onfinish = () => each.remove();
  }
}

// The `translate` that takes an element this share of the way to a target.
export function towards(target, element, share) {
  const [to, from] = [target, element].map((each) => each.getBoundingClientRect());
  const x = to.x + to.width / 2 - from.x - from.width / 2;
  const y = to.y + to.height / 2 - from.y - from.height / 2;
  return `${x * share}px ${y * share}px`;
}

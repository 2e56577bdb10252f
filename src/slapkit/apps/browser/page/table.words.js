// What the table says during a game.
// A view leaves out many fields, such as `slapped`, `piles` and `scores`, while they are empty.

const NOTABLE_LAG = 0.02;
const CALLS = { A: "Ace", J: "Jack", Q: "Queen", K: "King" };

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
export const ms = (seconds) => `${Math.round(seconds * 1000) || "under 1"} ms`;
export const listOf = (items) => new Intl.ListFormat("en-GB").format(items);
export const handicap = (seconds) => `+${seconds.toFixed(2)} s`;
const nth = (index) => ["1st", "2nd", "3rd"][index] ?? `${index + 1}th`;

// Name some seats, as in "You and Bo".
function named(seats, view) {
  const others = seats.filter((seat) => seat !== view.seat).map((seat) => view.names[seat]);
  return listOf(seats.includes(view.seat) ? ["You", ...others] : others);
}

export const hasLeft = (message, seat) => howGone(message, seat) === "left";

export function howGone({ view, seats }, seat) {
  if (view.finished?.includes(seat)) return `finished ${nth(view.finished.indexOf(seat))}`;
  if (view.gone.includes(seat)) return seats[seat].ejected ? "put out" : "left";
  return "";
}

// A duel is a match between the top cards of two or more seats.
export const inDuel = ({ rules, matches, top_owners: owners }, seat) =>
  rules.contest === "duel" &&
  matches.some(({ positions }) => positions.length > 1 && positions.some((at) => owners[at] === seat));

// The line under a seat's name.
export function note(message, seat) {
  const { view, seats, slowest } = message;
  if (view.gone.includes(seat)) return howGone(message, seat);
  if (view.slapped?.includes(seat)) return `slapped ${nth(view.slapped.indexOf(seat))}`;
  if (sittingOut(view, seat)) return "sitting out";
  if (slowest.includes(seat) && view.slapped) return "yet to slap";
  if (slowest.includes(seat)) return slowest.length > 1 ? "did not slap" : "last to slap";
  if (view.lockouts.some((lockout) => lockout.seat === seat)) return "locked out";
  if (inDuel(view, seat)) return "in a duel";
  if (message.stand_ins?.includes(seat)) return "away";
  if (seat === view.seat) return "you";
  return seats[seat].round_trip >= NOTABLE_LAG && !view.scores && !seats[seat].handicap ? `${ms(seats[seat].round_trip)} lag` : "";
}

// The line under the pile.
export function status({ view, paused }) {
  if (view.winner !== null) return "";
  const whose = view.turn === view.seat ? "Your" : `${view.names[view.turn]}’s`;
  return [
    view.seat === null && "Watching",
    paused && "Paused",
    view.slapped ? "Last to slap takes the pile" : `${whose} ${view.owed_to === null ? "turn" : "pile"}`,
    view.challenge && counted(view.challenge.chances, "chance"),
    view.pile.length && !view.rules.own_piles && counted(view.pile.length, "card"),
    view.pool && `${view.pool.length} in the pool`,
    view.scores && `${counted(view.rules.points_to_win, "point")} to win`,
    view.burned_size && `${view.burned_size} burned`,
    view.discard_size && `${view.discard_size} discarded`,
  ].filter(Boolean).join(" · ");
}

export const sittingOut = ({ cooling }, seat) => Boolean(cooling?.includes(seat));

export function coolingDown({ cooldown, cooldown_cards: cards }) {
  if (cooldown) return `You cannot slap for ${counted(Math.ceil(cooldown), "second")}.`;
  return cards ? `You sit out the next ${counted(cards, "card")}.` : "You may slap the next card.";
}

export const call = ({ view: { call, rules } }) => (call ? `“${rules.card_names?.[call] ?? CALLS[call] ?? call}”` : "");

// The banner's two lines for a race that was won, or a pile that was taken.
export function taking({ kind, seat, cards = [], matches, how, sat_out: satOut }, { view, slowest, events, why }) {
  const [name, haul] = [named([seat], view), counted(cards.length, "card")];
  const [is, takes, wins] = seat === view.seat ? ["are", "take", "win"] : ["is", "takes", "wins"];
  if (kind === "open_match_won") return [`${name} ${is} first to slap`, `${name} ${is} next to play`];
  if (kind === "duel_won") {
    const lost = events.findLast((event) => event.how === "lost_duel");
    const loses = `${named([lost.seat], view)} ${lost.seat === view.seat ? "take" : "takes"}`;
    return [`${name} ${wins} the duel!`, `${loses} ${counted(lost.cards.length, "card")}`];
  }
  if (matches.length) return [`${name}: ${why.words.join(" + ")}!`, haul];
  if (how !== "lost_race") return [`${name} ${takes} the pile`, haul];
  if (satOut) return [`${name} ${seat === view.seat ? "were" : "was"} sitting out`, `${name} ${takes} ${haul}`];
  if (slowest.length < 2) return [`${name} ${is} last to slap`, haul];
  // Too many names would not fit. Each of those seats is marked as well.
  const late = slowest.length > 2 ? `${slowest.length} players` : named(slowest, view);
  return [`${late} did not slap`, `${name} ${takes} ${haul}`];
}

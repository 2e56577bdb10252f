// The form's layout, and its words where the schema's would suit only a programmer.
// Whatever is not named here is still shown, under the schema's own name and description.

export const SECTIONS = {
  Slapping: ["pattern", "contest", "slap_in", "slap_when_owed"],
  "Special cards and triggers": ["triggers"],
  Challenges: ["challenge"],
  Penalties: ["wrong_slap", "out_of_turn", "missed_slap", "blunder"],
  "A pile for each player": ["own_piles", "refill"],
  "Turns and winning": ["goal", "points_to_win", "lead", "time_limit"],
  "The deal": ["decks", "jokers", "pack", "card_names", "hand_size", "reserve_size", "extras", "hands_face_out"],
  "Joining and leaving": ["joining", "share_on_leaving"],
};

// By key, or by `kind.key`.
export const LABELS = {
  pattern: "Slap any of these",
  "not.pattern": "The pile must not show",
  "named.pattern": "The pile shows",
  "condition.pattern": "The pile must show",
  "on_play.pattern": "When the pile shows",
  "on_slap.pattern": "When the pile shows",
  parts: "Patterns",
  effect: "Then",
  contest: "The race to slap",
  slap_in: "Slap back in",
  slap_when_owed: "A slap beats a challenge",
  out_of_turn: "Playing out of turn",
  lead: "Who leads next",
  extras: "Leftover cards",
  joining: "Newcomers may join",
  share_on_leaving: "Share out a leaver’s cards",
  nth: "From foul number",
  min_cards: "Fewest cards",
  refill: "Playing on with your pile",
  by: "They share",
  slot: "The card",
  who: "For whom",
  per_card: "For each card taken",
};

export const HINTS = {
  name: "",
  pattern: "",
  parts: "",
  challenge: "",
  effect: "",
  penalty: "",
  "not.pattern": "",
  "named.pattern": "",
  "condition.pattern": "",
  "on_play.pattern": "",
  "on_slap.pattern": "",
  chances: "How many cards the next player gets to answer each rank. A blank rank does not challenge.",
  shape: "A slot for each card, the top one last: J, QS, *H for any heart, red, J/Q/K, or * for any card.",
  hand_size: "The cards dealt to each hand.",
  time_limit: "In seconds. When time is up, the pile in play is the last.",
  pack: "The cards of one deck, such as A K Q 7H 7H. A bare rank stands for all four.",
  own_piles: "Each player plays onto their own face-up pile, and patterns compare the top cards.",
  points_to_win: "To give points, add a trigger with the effect “Score”.",
  card_names: "One name on each line, for a card (5D = five bananas), a rank (A = taco) or a suit (*D = bananas).",
  slot: "A rank (K), a card (QS), a suit (*H), red, black, or a choice such as J/Q.",
  "give_pile.to": "A seat’s number. In the playground, you are seat 0.",
};

// What an empty box means.
export const BLANKS = { hand_size: "All", time_limit: "None", points_to_win: "None", pack: "The usual 52", to: "Player" };

// What a part starts with, where the schema has no default to give.
export const EXAMPLES = { shape: "8", name: "house rule", nth: 3, slot: "K", who: "others" };

// By the name of a definition: what an empty list means, and what to call one more.
export const LISTS = {
  Pattern: { nothing: "never", empty: "Nothing", add: "Add a pattern", example: "on_top" },
  Penalty: { nothing: "no_penalty", empty: "No penalty", add: "Add a penalty", example: "burn" },
  Trigger: { empty: "None", add: "Add a trigger" },
  Effect: { empty: "Nothing", add: "Add an effect", example: "reverse" },
};

export const KINDS = {
  on_top: { title: "Chosen cards", description: "The cards on top of the pile fit a shape." },
  anywhere: { description: "Some card that is showing is the one that you choose." },
  for: { title: "For other players" },
  any_of: { description: "Any one of these patterns matches." },
  all_of: { description: "All of these patterns match at once." },
  not: { description: "Matches when the patterns inside it do not." },
  condition: { description: "Matches when the patterns inside it do, but its match includes no card." },
  named: { description: "Gives a pattern a name of your own." },
  on_play: { title: "When a card lands", description: "It acts on whoever played the card." },
  on_slap: { title: "When a slap wins", description: "It acts on whoever slapped." },
  on_pile_won: { title: "When a pile is taken", description: "It acts on whoever took the pile." },
};

export function spoken(name) {
  return name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");
}

// Descriptions come from docstrings, which put names in backticks.
export function plain(description = "") {
  return description.replace(/`(.+?)`/g, (_, name) => `“${name.replaceAll("_", " ")}”`);
}

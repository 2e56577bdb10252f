// The end of a game: who won, why, and each player's figures.
import { make } from "./table.dom.js";
import { counted, handicap, howGone } from "./table.words.js";

const SHEDDING = ["first_out", "slap_out", "one_loser"];

function held(view, seat) {
  const { rules, piles, time_called: timeCalled } = view;
  const faceUpCounts = piles && (rules.refill || timeCalled || SHEDDING.includes(rules.goal));
  return view.hand_sizes[seat] + view.reserve_sizes[seat] + (faceUpCounts ? piles[seat].length : 0);
}

export function results(message) {
  const { view, summary } = message;
  const [why, decidedBy] = reason(message);
  const columns = Object.entries({
    ...(view.scores && { Points: ({ seat }) => view.scores[seat] }),
    "Cards held": ({ seat }) => held(view, seat),
    "Piles taken": (each) => each.piles_by_slap + each.piles_collected,
    ...(view.rules.contest === "duel" && { "Duels won": (each) => each.duels_won }),
    ...(view.rules.contest !== "duel" && !view.scores && { "Biggest pile": (each) => each.biggest_pile }),
    Fouls: (each) => each.fouls.reduce((sum, [, count]) => sum + count, 0),
  });
  const cells = (tag, text) => columns.map((column) => make(tag, column[0] === decidedBy ? "decisive" : "", text(column)));
  const rows = summary.map((each, place) => {
    const who = make("th", "", `${place + 1}. ${view.names[each.seat]}`);
    const more = Object.assign(make("td", "details", details(message, each)), { colSpan: columns.length + 1 });
    const figures = make("tr", "", who, ...cells("td", ([, figure]) => figure(each)));
    return make("tbody", each.seat === view.seat ? "you" : "", figures, make("tr", "", more));
  });
  const head = make("thead", "", make("tr", "", make("th", "", "Player"), ...cells("th", ([title]) => title)));
  const winner = view.winner === view.seat ? "You win!" : `${view.names[view.winner]} wins!`;
  const won = (message.wins ?? []).flatMap((count, seat) => (count ? [`${view.names[seat]}: ${counted(count, "game")}`] : []));
  const tally = won.length ? [make("p", "tally", `Won so far. ${won.join(". ")}.`)] : [];
  return [make("h2", "", winner), make("p", "why", why), ...tally, make("table", "", head, ...rows)];
}

// Why the winner won, and the column that shows it.
function reason({ view, summary }) {
  const { winner, rules, scores, ending } = view;
  const [name, was] = winner === view.seat ? ["You", "were"] : [view.names[winner], "was"];
  const second = summary[1].seat;
  if (ending === "cards") return ["No other player had a card left to play.", "Cards held"];
  if (ending === "shed" && rules.goal === "slap_out") return [`${name} got rid of every card.`, "Cards held"];
  if (ending === "shed") return [`${name} ${was} the first to get rid of every card.`, "Cards held"];
  if (ending === "points") return [`${name} reached ${counted(scores[winner], "point")}.`, "Points"];
  if (ending === "forfeit") return ["Everyone else left or was put out."];
  if (ending === "claim") return [`${name} made a move that wins at once under these rules.`];
  if (scores) return [`Time ran out. ${name} had the most points: ${scores[winner]} against ${scores[second]}.`, "Points"];
  const lead = `${counted(held(view, winner), "card")} against ${held(view, second)}`;
  return [`Time ran out. ${name} held the ${SHEDDING.includes(rules.goal) ? "fewest" : "most"}: ${lead}.`, "Cards held"];
}

function details(message, { seat, cards_played, piles_by_slap, slapped, fouls, stand_in_fouls: others }) {
  const tally = (counts) => counts.map(([name, count]) => `${name}\xa0×${count}`).join(", ");
  return [
    howGone(message, seat),
    message.seats[seat].handicap && `handicap ${handicap(message.seats[seat].handicap)}`,
    `played ${counted(cards_played, "card")}`,
    piles_by_slap && `won ${counted(piles_by_slap, "slap")}`,
    tally(slapped),
    tally(fouls.map(([kind, count]) => [kind.replaceAll("_", " "), count])),
    others && `${counted(others, "foul")} by a stand-in`,
  ].filter(Boolean).join(" · ");
}

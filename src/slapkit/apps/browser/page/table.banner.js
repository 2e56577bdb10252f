// What has just happened: the banner, and the movements that go with it.
import { calm, nothingToSlap, sweep, towards } from "./table.cards.js";
import { seatIn } from "./table.seats.js";
import { coolingDown, ms, sittingOut, taking } from "./table.words.js";

const READING_TIME = 1500;

// A duel is told by its winner's event, and not again when its loser takes the cards.
const endsRace = ({ kind, how }) => ["pile_won", "duel_won", "open_match_won"].includes(kind) && how !== "lost_duel";

// Who won a race (or lost it, if the slowest loses), in how long, and by how much.
function outcome({ tick, timings, loser }, rules) {
  const seat = rules.contest === "last_takes" ? loser : timings[0].action.seat;
  const total = ({ credited, offset = 0, handicap = 0 }) => offset + credited + handicap;
  const slaps = timings.filter(({ action }) => action.kind === "slap");
  const own = slaps.find(({ action }) => action.seat === seat);
  const gaps = own ? slaps.filter((each) => each !== own).map((each) => Math.abs(total(each) - total(own))) : [];
  return { tick, seat, seconds: own?.credited ?? null, margin: gaps.length ? Math.min(...gaps) : null };
}

export class Banner {
  #root;
  #element;
  #race = null; // The race that the banner tells of.
  #keptUntil = 0; // Until then the banner tells of your own foul, and other news must not replace it.

  constructor(root) {
    this.#root = root;
    this.#element = root.querySelector(".banner");
  }

  announce(message) {
    const { view, events, foul } = message;
    const race = message.race && outcome(message.race, view.rules);
    const free = performance.now() >= this.#keptUntil;
    const won = this.#root.querySelector(".won");
    for (const event of events.slice(-24)) {
      const seat = seatIn(this.#root, event.seat); // There is none if the player has since left.
      const moving = seat && !calm.matches;
      if (event.kind === "played") {
        won.replaceChildren(); // Nothing may hide a card that can be slapped.
        const top = view.rules.own_piles ? seat?.querySelector(".up") : this.#root.querySelector(".pile").lastChild;
        if (top && moving) top.animate({ translate: [towards(seat.querySelector(".hand"), top, 0.25), "0 0"] }, 90);
      } else if (event.kind === "fouled" && moving) {
        seat.animate({ translate: ["0", "-6px", "6px", "-4px", "0"] }, 250);
      } else if (endsRace(event)) {
        const [headline, haul] = taking(event, message);
        if (free) this.show(headline, haul);
        const raced = event.matches.length || (event.how === "lost_race" && !event.sat_out);
        if (free && raced && race?.seat === event.seat) this.#race = { ...race, how: event.how, haul };
        if (nothingToSlap(view)) sweep(won, event, event.rivals ? seatIn(this.#root, event.rivals[0]) : seat, message);
      }
    }
    // What your own foul cost matters most, and anyone else's less than a race.
    const raceEnded = this.#race && events.some(endsRace);
    if (foul && (foul.seat === view.seat || (free && !raceEnded))) {
      const cost = foul.lines.length > 4 ? [...foul.lines.slice(1, 3), "…"] : foul.lines.slice(1);
      if (foul.seat === view.seat && sittingOut(view, view.seat)) cost.push(coolingDown(message));
      this.show(foul.lines[0], cost.join(" "), "foul");
      if (foul.seat === view.seat) this.#keptUntil = performance.now() + READING_TIME;
    }
    // The runner-up can arrive after the pile has gone, so the margin may come in a later message.
    if (race && race.tick === this.#race?.tick && race.seconds !== null) {
      const { how, haul } = this.#race;
      const by = `${how === "lost_race" ? "lost" : "won"} by ${ms(race.margin)}`;
      this.#element.lastChild.textContent = `${haul} · ${race.margin === null ? `in ${ms(race.seconds)}` : by}`;
    }
  }

  show(headline, detail, kind = "") {
    this.hide();
    this.#element.className = `banner ${kind}`;
    this.#element.firstChild.textContent = headline;
    this.#element.lastChild.textContent = detail;
    this.#element.animate({ opacity: [0, 1, 1, 0], offset: [0, 0.03, 0.9, 1] }, detail ? 2800 : 1400);
  }

  hide() {
    this.#race = null;
    this.#keptUntil = 0;
    for (const animation of this.#element.getAnimations()) animation.cancel();
  }
}

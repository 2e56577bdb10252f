// The table: draws what `Table.message_for` returns, and sends back what `Table.act` takes.
// It knows no rules and no connection. Words become text nodes alone, so a name is never markup.

const MARKUP = `
  <div class="table" tabindex="0" role="group" aria-label="Card table">
    <div class="felt">
      <div class="others"></div>
      <div class="middle">
        <div class="banner" aria-live="polite"><strong></strong><span></span></div>
        <div class="spot"><div class="fan pile"></div><div class="fan won"></div><b class="call"></b></div>
        <div class="facts">
          <p class="status"></p>
          <p><span class="direction"></span><span class="clock" role="timer"></span></p>
        </div>
      </div>
      <div class="near"><ol class="story" aria-label="What has happened"></ol><div class="mine"></div></div>
      <section class="summary" hidden></section>
    </div>
    <div class="controls" hidden>
      <button class="play"><span>Play</span><kbd>F</kbd></button>
      <button class="reserve"><span>Reserve</span><kbd>R</kbd></button>
      <button class="slap"><span>Slap!</span><kbd>Space</kbd></button>
    </div>
  </div>`;
const KEYS = { " ": "slap", f: "play", r: "reserve" };
const SUITS = { S: "♠", H: "♥", D: "♦", C: "♣" };
const FACES = { J: "♞", Q: "♛", K: "♚" };
const CALLS = { A: "Ace", J: "Jack", Q: "Queen", K: "King" };
const FANNED = 4;
const calm = matchMedia("(prefers-reduced-motion: reduce)");

export class Table {
  #root; // A shadow root, so that no style or name gets in or out.
  #send;
  #message = null;
  #painted = null; // The pile that is on the screen, and since when.
  #taken = null; // The pile before, while the table is bare.
  #loser = null; // Who picked up the last pile for being slow, until the next card.
  #bannerRace = null; // The race that the banner tells of.
  #ticker;
  #closing = new AbortController();

  // Keys work while the focus is inside `keys`. Pass `document` if the table has the page to itself.
  constructor(element, send, { keys = element } = {}) {
    this.#send = send;
    this.#root = element.shadowRoot ?? element.attachShadow({ mode: "open" });
    this.#root.innerHTML = MARKUP;
    const href = new URL("table.css", import.meta.url);
    this.#root.prepend(Object.assign(make("link"), { rel: "stylesheet", href }));
    this.#listen(keys);
  }

  // Draw a message, or with null a bare table.
  draw(message) {
    const before = this.#message?.cursor[0] === message?.cursor[0] ? this.#message : null;
    this.#message = message;
    if (!before) this.#clear();
    this.#$(".controls").hidden = !this.#playing;
    this.#runClock();
    if (!message) return;

    const { view, lines, summary } = message;
    if (before) this.#noteLoser(message.events);
    this.#drawSeats();
    this.#drawControls();
    this.#$(".status").textContent = status(message);
    this.#$(".direction").textContent = view.clockwise ? "↻ clockwise" : "↺ anticlockwise";
    this.#$(".call").textContent = view.call ? `“${CALLS[view.call] ?? view.call}”` : "";
    if (before?.view.tick !== view.tick) this.#$(".pile").replaceChildren(...fan(view.pile));
    const story = this.#$(".story");
    story.append(...lines.slice(-4).map((line) => make("li", "", line)));
    while (story.children.length > 4) story.firstChild.remove();
    if (before) this.#announce(message);
    if (summary) this.#$(".summary").replaceChildren(...results(message));
    this.#$(".summary").hidden = !summary;
    requestAnimationFrame(() => this.#notePainted(message));
  }

  // Tell the player why an action was refused.
  refuse(text) {
    this.#showBanner("", text, "foul");
  }

  focus() {
    this.#$(".table").focus({ preventScroll: true });
  }

  destroy() {
    clearInterval(this.#ticker);
    this.#closing.abort();
    this.#root.replaceChildren();
  }

  #$(selector) {
    return this.#root.querySelector(selector);
  }

  // The player's hands

  get #playing() {
    return this.#message?.view.winner === null && this.#message.view.seat !== null;
  }

  #listen(keys) {
    const press = (control) => (event) => event.button === 0 && this.#act(control, event);
    for (const control of Object.values(KEYS)) {
      // A click comes only when the finger lifts, so it is left to keyboards and screen readers.
      const button = this.#$(`button.${control}`);
      button.onpointerdown = press(control);
      button.onclick = (event) => event.detail === 0 && this.#act(control, event);
    }
    this.#$(".spot").onpointerdown = press("slap");
    this.#$(".mine").onpointerdown = (event) => {
      const stack = event.target.closest(".stack");
      if (stack) press(stack.matches(".reserve") ? "reserve" : "play")(event);
    };
    const onKey = (event) => {
      const control = KEYS[event.key?.toLowerCase()];
      if (!control || !this.#playing || event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.target.closest?.("input, textarea, select, dialog[open]")) return;
      event.preventDefault();
      event.stopPropagation(); // The page around may have its own use for the key.
      if (!event.repeat) this.#act(control, event);
    };
    keys.addEventListener("keydown", onKey, { signal: this.#closing.signal });
  }

  #act(control, event) {
    const button = this.#$(`button.${control}`);
    if (!this.#playing || !this.#painted || button.hidden) return;
    const { view } = this.#message;
    // In an open race a play would collect the pile, which is the very thing to avoid.
    if (control !== "slap" && view.slapped) return;
    const action = {
      slap: { kind: "slap" },
      play: { kind: owed(view) ? "collect" : "play" },
      reserve: { kind: "play", source: "reserve" },
    }[control];
    // A slap on a bare table was meant for the pile that has just gone: it is the runner-up.
    const target = (control === "slap" && this.#taken) || this.#painted;
    const reaction = Math.max(0, event.timeStamp - target.at) / 1000;
    this.#send({ type: "act", action: { ...action, seen: target.tick }, reaction });
    button.animate({ scale: [0.94, 1] }, 140);
  }

  // A reaction counts from the frame that shows the card, not from when the message came.
  #notePainted({ cursor, view }) {
    if (cursor[0] !== this.#message?.cursor[0] || this.#painted?.tick === view.tick) return;
    this.#taken = view.pile.length ? null : this.#painted;
    this.#painted = { tick: view.tick, at: performance.now() };
  }

  // What is there

  #clear() {
    const parts = ".others, .mine, .fan, .call, .status, .direction, .story";
    for (const part of this.#root.querySelectorAll(parts)) part.replaceChildren();
    this.#$(".summary").hidden = true;
    this.#painted = this.#taken = this.#loser = null;
    this.#hideBanner();
  }

  #noteLoser(events) {
    for (const event of events) {
      if (event.kind === "played") this.#loser = null;
      if (event.how === "lost_race") this.#loser = event.seat;
    }
  }

  #drawSeats() {
    const { view } = this.#message;
    const seats = view.names.map((name, seat) => {
      // Seats are kept from one message to the next, so that their animations run on.
      const element = this.#$(`[data-seat="${seat}"]`) ?? make("div", "seat");
      const stacks = [stack("hand", view.hand_sizes[seat], view.fronts[seat])];
      if (view.rules.reserve_size) stacks.push(stack("reserve", view.reserve_sizes[seat]));
      const said = seat === this.#loser ? "last to slap" : note(this.#message, seat);
      element.dataset.seat = seat;
      element.classList.toggle("turn", view.turn === seat && !view.slapped);
      element.classList.toggle("slapped", Boolean(view.slapped?.includes(seat)));
      element.classList.toggle("lost", seat === this.#loser);
      element.classList.toggle("out", !view.hand_sizes[seat] && !view.reserve_sizes[seat]);
      element.replaceChildren(
        make("div", "stacks", ...stacks), make("b", "name", name), make("small", "note", said),
      );
      return element;
    });
    // Your seat is nearest, and the others go round clockwise from your left.
    const [near, ...others] = [...seats.slice(view.seat ?? 0), ...seats.slice(0, view.seat ?? 0)];
    this.#$(".mine").replaceChildren(near);
    this.#$(".others").replaceChildren(...others);
    this.#$(".others").classList.toggle("crowded", others.length > 3);
    this.#$(".others").classList.toggle("packed", others.length > 4);
  }

  #drawControls() {
    const { view } = this.#message;
    const [play, reserve, slap] = this.#$(".controls").children;
    const moves = view.slapped ? [] : view.moves;
    play.firstChild.textContent = moves.length && owed(view) ? "Collect" : "Play";
    play.classList.toggle("ready", moves.length > 0);
    reserve.hidden = !view.rules.reserve_size;
    reserve.classList.toggle("ready", moves.some((move) => move.source === "reserve"));
    slap.classList.toggle("ready", view.may_slap);
  }

  // Messages come only when something happens, so the page counts down between them.
  #runClock() {
    clearInterval(this.#ticker);
    const { time_left: left = null, paused, view } = this.#message ?? {};
    const clock = this.#$(".clock");
    if (left === null || view.winner !== null) return clock.replaceChildren();
    const end = performance.now() + left * 1000;
    const tick = () => {
      const seconds = Math.max(0, Math.ceil((end - performance.now()) / 1000));
      const time = `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
      clock.textContent = view.time_called ? "Time is up: last pile" : `${time} left`;
    };
    tick();
    if (!paused) this.#ticker = setInterval(tick, 250);
  }

  // What has just happened

  #announce({ view, events, foul, race }) {
    for (const event of events.slice(-24)) {
      const seat = this.#$(`[data-seat="${event.seat}"]`);
      if (event.kind === "played") {
        this.#$(".won").replaceChildren(); // Nothing may hide a live card.
        const top = this.#$(".pile").lastChild;
        if (top && !calm.matches) top.animate({ translate: [towards(seat, top, 0.25), "0 0"] }, 90);
      } else if (event.kind === "fouled" && !calm.matches) {
        seat.animate({ translate: ["0", "-6px", "6px", "-4px", "0"] }, 250);
      } else if (event.kind === "pile_won") {
        const haul = counted(event.cards.length, "card");
        this.#showBanner(taking(event, view), haul);
        const raced = event.matches.length || event.how === "lost_race";
        if (raced && race?.seat === event.seat) this.#bannerRace = { ...race, how: event.how, haul };
        if (!view.pile.length) sweep(this.#$(".won"), event, seat);
      }
    }
    // What your own foul cost matters most, and anyone else's less than a race.
    const raceEnded = this.#bannerRace && events.some((event) => event.kind === "pile_won");
    if (foul && (foul.seat === view.seat || !raceEnded)) {
      this.#showBanner(foul.lines[0], foul.lines.slice(1, 4).join(" "), "foul");
    }
    // The runner-up can arrive after the pile has gone, so the margin may come in a later message.
    if (race && race.tick === this.#bannerRace?.tick && race.seconds !== null) {
      const { how, haul } = this.#bannerRace;
      const by = `${how === "lost_race" ? "lost" : "won"} by ${ms(race.margin)}`;
      const time = race.margin === null ? `in ${ms(race.seconds)}` : by;
      this.#$(".banner span").textContent = `${haul} · ${time}`;
    }
  }

  #hideBanner() {
    this.#bannerRace = null;
    for (const animation of this.#$(".banner").getAnimations()) animation.cancel();
  }

  #showBanner(headline, detail, kind = "") {
    const banner = this.#$(".banner");
    this.#hideBanner();
    banner.className = `banner ${kind}`;
    banner.firstChild.textContent = headline;
    banner.lastChild.textContent = detail;
    banner.animate({ opacity: [0, 1, 1, 0], offset: [0, 0.03, 0.9, 1] }, detail ? 2800 : 1400);
  }
}

// Words. A view leaves out `slapped`, `finished`, `time_called` and `call` while they are empty.

const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const ms = (seconds) => `${Math.round(seconds * 1000) || "under 1"} ms`;
const nth = (index) => ["1st", "2nd", "3rd"][index] ?? `${index + 1}th`;
const words = (name) => name.replaceAll("_", " ");
const owed = (view) => view.moves.some((move) => move.kind === "collect");

function note({ view, seats }, seat) {
  if (view.finished?.includes(seat)) return `finished ${nth(view.finished.indexOf(seat))}`;
  if (view.gone.includes(seat)) return seats[seat].ejected ? "put out" : "left";
  if (view.slapped?.includes(seat)) return `slapped ${nth(view.slapped.indexOf(seat))}`;
  if (view.lockouts.some((lockout) => lockout.seat === seat)) return "locked out";
  if (seats[seat].away) return "away";
  if (seat === view.seat) return "you";
  return seats[seat].round_trip ? `${ms(seats[seat].round_trip)} link` : "";
}

function status({ view, paused }) {
  if (view.winner !== null) return "";
  const whose = view.turn === view.seat ? "Your" : `${view.names[view.turn]}’s`;
  return [
    view.seat === null && "Watching",
    paused && "Paused",
    view.slapped ? "Last hand takes the pile" : `${whose} ${view.owed_to === null ? "turn" : "pile"}`,
    view.challenge && counted(view.challenge.chances, "chance"),
    view.pile.length && counted(view.pile.length, "card"),
    view.burned_size && `${view.burned_size} burned`,
    view.discard_size && `${view.discard_size} discarded`,
  ].filter(Boolean).join(" · ");
}

function taking({ seat, matches, how }, view) {
  const yours = seat === view.seat;
  const name = yours ? "You" : view.names[seat];
  if (matches.length) return `${name}: ${matches.map((match) => words(match.name)).join(" + ")}!`;
  if (how === "lost_race") return `${name} ${yours ? "are" : "is"} last to slap`;
  return `${name} ${yours ? "take" : "takes"} the pile`;
}

function results({ view, summary }) {
  const row = (tag, first, ...cells) => make("tr", "", first, ...cells.map((c) => make(tag, "", c)));
  const rows = summary.map((each, place) => {
    const details = [...each.patterns, ...each.fouls].map(([name, n]) => `${words(name)}\xa0×${n}`);
    const who = make("th", "", `${place + 1}. ${view.names[each.seat]}`);
    const fouls = each.fouls.reduce((sum, [, count]) => sum + count, 0);
    const figures = [each.cards_played, each.piles_by_slap, each.piles_collected, each.biggest_pile];
    const more = Object.assign(make("td", "details", details.join(", ")), { colSpan: 6 });
    const mine = each.seat === view.seat ? "you" : "";
    return make("tbody", mine, row("td", who, ...figures, fouls), make("tr", "", more));
  });
  const heads = ["Cards played", "Piles slapped", "Piles taken", "Biggest pile", "Fouls"];
  const winner = view.winner === view.seat ? "You win!" : `${view.names[view.winner]} wins!`;
  const head = make("thead", "", row("th", make("td"), ...heads));
  return [make("h2", "", winner), make("table", "", head, ...rows)];
}

// Lay out what `Rules.describe` returns.
export function ruleSheet(text) {
  const [title, ...lines] = text.split("\n");
  const element = (line) => make(line.startsWith(" ") ? "p" : "h3", "", line.trim());
  return { title, body: lines.filter(Boolean).map(element) };
}

// Cards

export function make(tag, classes = "", ...children) {
  const element = document.createElement(tag);
  element.className = classes;
  element.append(...children); // A string becomes a text node.
  return element;
}

function card(code) {
  if (!code) return make("div", "card back");
  const [rank, suit] = code === "JK" ? ["★", ""] : [code.slice(0, -1), SUITS[code.at(-1)]];
  const colour = code === "JK" ? "joker" : "HD".includes(code.at(-1)) ? "red" : "black";
  const corner = make("span", "corner", rank, make("br"), suit);
  const pip = make("span", "pip", FACES[rank] ?? (suit || rank));
  const face = make("div", `card ${colour}`, corner, pip);
  face.dataset.card = code;
  return face;
}

// The top few cards, the bottom one (some patterns need it), and any that made the match.
function fan(pile, matched = []) {
  const shown = [...pile.keys()].filter(
    (at) => at === 0 || at >= pile.length - FANNED || matched.includes(at),
  );
  return shown.map((at, place) => {
    const face = card(pile[at]);
    face.classList.toggle("apart", shown[place + 1] > at + 1);
    face.classList.toggle("matched", matched.includes(at));
    face.style.rotate = `${((at * 5) % 7) - 3}deg`;
    return face;
  });
}

function stack(kind, size, front) {
  const top = size ? card(front) : make("div", "card gap");
  return make("div", `stack ${kind} ${size > 1 ? "deep" : ""}`, top, make("span", "count", size));
}

// Hold a taken pile up with its match picked out, then slide it to the seat.
function sweep(holder, { pile, matches, how }, seat) {
  const cards = fan(pile, matches.flatMap((match) => match.positions));
  holder.classList.toggle("picked", matches.length > 0);
  holder.replaceChildren(...cards);
  for (const each of cards) {
    const away = calm.matches ? {} : { translate: towards(seat, each, 1), scale: 0.4 };
    const timing = { delay: matches.length || how ? 1300 : 300, duration: 350, easing: "ease-in" };
    each.animate({ ...away, opacity: 0 }, timing).onfinish = () => each.remove();
  }
}

function towards(target, element, share) {
  const [to, from] = [target, element].map((each) => each.getBoundingClientRect());
  const x = to.x + to.width / 2 - from.x - from.width / 2;
  const y = to.y + to.height / 2 - from.y - from.height / 2;
  return `${x * share}px ${y * share}px`;
}

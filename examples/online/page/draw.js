// Drawing a state. Words reach the page as text nodes alone, so a name is never markup.
export const $ = (id) => document.getElementById(id);

const SUITS = { S: "♠", H: "♥", D: "♦", C: "♣" };
const FACES = { J: "♞", Q: "♛", K: "♚" };
const FANNED = 4;
const calm = matchMedia("(prefers-reduced-motion: reduce)");
let bannerRace = null; // The race that the banner tells of.
let noticeTimer;

export function draw(state, before) {
  const { view } = state;
  const playing = view?.winner === null;
  drawLobby(state, playing);
  $("felt").classList.toggle("idle", !playing);
  $("controls").inert = !playing || state.seat === null;
  if (!view) return;

  const sameDeal = before?.cursor?.[0] === state.cursor[0];
  if (!sameDeal) for (const id of ["story", "won"]) $(id).replaceChildren();
  if (!sameDeal) hideBanner();
  drawSeats(state);
  drawControls(state);
  $("status").textContent = status(state);
  if (!sameDeal || before.view.tick !== view.tick) $("pile").replaceChildren(...fan(view.pile));
  $("story").append(...state.lines.slice(-4).map((line) => make("li", "", line)));
  while ($("story").children.length > 4) $("story").firstChild.remove();
  if (sameDeal) for (const event of state.events.slice(-12)) animate(event, state);
  drawMargin(state.race);
}

export function drawRules(text) {
  const [title, ...lines] = text.split("\n").filter(Boolean);
  document.title = $("title").textContent = title;
  $("sheet").replaceChildren(
    ...lines.map((line) => make(line.startsWith(" ") ? "p" : "h3", "", line.trim())),
  );
}

export function notify(text, { lasting = false } = {}) {
  clearTimeout(noticeTimer);
  $("notice").textContent = text;
  if (text && !lasting) noticeTimer = setTimeout(notify, 3000, "");
}

function make(tag, classes, ...children) {
  const element = document.createElement(tag);
  element.className = classes;
  element.append(...children); // A string becomes a text node.
  return element;
}

const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const ms = (seconds) => `${Math.round(seconds * 1000) || "under 1"} ms`;
const seatAt = (seat) => document.querySelector(`[data-seat="${seat}"]`);

function card(code) {
  if (!code) return make("div", "card back");
  const [rank, suit] = code === "JK" ? ["★", ""] : [code.slice(0, -1), SUITS[code.at(-1)]];
  const colour = code === "JK" ? "joker" : "HD".includes(code.at(-1)) ? "red" : "black";
  const corner = make("span", "corner", rank, make("br", ""), suit);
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

function drawSeats({ view, players, seat: mine }) {
  const seats = view.names.map((name, seat) => {
    // Seats are kept from one state to the next, so that their animations run on.
    const element = seatAt(seat) ?? $("seat").content.firstElementChild.cloneNode(true);
    const stacks = [stack("hand", view.hand_sizes[seat], view.fronts[seat])];
    if (view.rules.reserve_size) stacks.push(stack("reserve", view.reserve_sizes[seat]));
    element.dataset.seat = seat;
    element.classList.toggle("turn", view.turn === seat);
    element.classList.toggle("out", !view.hand_sizes[seat] && !view.reserve_sizes[seat]);
    element.querySelector(".stacks").replaceChildren(...stacks);
    element.querySelector(".name").textContent = name;
    element.querySelector(".note").textContent = note(view, seat, players[seat], seat === mine);
    return element;
  });
  // Your seat is nearest, and the others go round clockwise from your left.
  const [near, ...others] = [...seats.slice(mine ?? 0), ...seats.slice(0, mine ?? 0)];
  $("mine").replaceChildren(near);
  $("others").replaceChildren(...others);
  $("others").classList.toggle("crowded", others.length > 3);
}

function note(view, seat, player, mine) {
  if (view.gone.includes(seat)) return "left";
  if (view.lockouts.some((lockout) => lockout.seat === seat)) return "locked out";
  if (!player) return "";
  if (player.round_trip === null) return "away";
  return mine ? "you" : player.round_trip ? `${ms(player.round_trip)} link` : "";
}

function drawControls({ view }) {
  const owed = view.moves.some((move) => move.kind === "collect");
  $("play").firstChild.textContent = owed ? "Collect" : "Play";
  $("play").classList.toggle("ready", view.moves.length > 0);
  $("reserve").hidden = !view.rules.reserve_size;
  $("reserve").classList.toggle("ready", view.moves.some((move) => move.source === "reserve"));
  $("slap").classList.toggle("ready", view.may_slap);
}

function status({ view, seat }) {
  if (view.winner !== null) return "";
  const whose = view.turn === seat ? "Your" : `${view.names[view.turn]}’s`;
  return [
    seat === null && "Watching",
    `${whose} ${view.owed_to === null ? "turn" : "pile"}`,
    view.challenge && counted(view.challenge.chances, "chance"),
    view.pile.length && counted(view.pile.length, "card"),
    view.burned_size && `${view.burned_size} burned`,
    view.discard_size && `${view.discard_size} discarded`,
  ].filter(Boolean).join(" · ");
}

function drawLobby({ view, players, seat }, playing) {
  const couldDeal = !$("lobby").hidden && !$("deal").hidden;
  $("lobby").hidden = playing;
  $("join").hidden = seat !== null;
  $("deal").hidden = seat === null;
  if (playing) return;
  $("lobby").classList.toggle("after", Boolean(view));
  $("headline").textContent = view ? `${view.names[view.winner]} wins!` : "Take a seat";
  $("deal").textContent = view ? "Deal again" : "Deal";
  $("players").replaceChildren(
    ...players.map((player, each) => {
      if (!player) return make("li", "empty", make("b", "", "Empty seat"), make("small", "", "bot"));
      const note = each === seat ? "you" : player.round_trip === null ? "away" : "ready";
      return make("li", "", make("b", "", player.name), make("small", "", note));
    }),
  );
  // Not after a game, when a last slap on the space bar would press it.
  if (!couldDeal && !view) $("deal").focus();
}

function animate(event, { view, race }) {
  const seat = seatAt(event.seat);
  if (event.kind === "played") {
    $("won").replaceChildren(); // Nothing may hide a live card.
    const top = $("pile").lastChild;
    if (top && !calm.matches) top.animate({ translate: [towards(seat, top, 0.25), "0 0"] }, 90);
  } else if (event.kind === "pile_won") {
    const why = event.matches.map((match) => match.name.replaceAll("_", " ")).join(" + ");
    const [name, haul] = [view.names[event.seat], counted(event.cards.length, "card")];
    showBanner(why ? `${name}: ${why}!` : `${name} collects`, haul);
    bannerRace = why && race?.slapped && race.winner === event.seat ? { ...race, haul } : null;
    if (!view.pile.length) sweep(event, seat);
  } else if (event.kind === "fouled") {
    const foul = event.foul.replaceAll("_", " ");
    showBanner(view.names[event.seat], foul, "foul");
    if (!calm.matches) seat.animate({ translate: ["0", "-6px", "6px", "-4px", "0"] }, 250);
  }
}

// Hold a won pile up with its match picked out, then slide it to the winner.
function sweep({ pile, matches }, seat) {
  const cards = fan(pile, matches.flatMap((match) => match.positions));
  $("won").classList.toggle("slapped", matches.length > 0);
  $("won").replaceChildren(...cards);
  for (const each of cards) {
    const away = calm.matches ? {} : { translate: towards(seat, each, 1), scale: 0.4 };
    const timing = { delay: matches.length ? 1300 : 300, duration: 350, easing: "ease-in" };
    each.animate({ ...away, opacity: 0 }, timing).onfinish = () => each.remove();
  }
}

function towards(target, element, share) {
  const [to, from] = [target, element].map((each) => each.getBoundingClientRect());
  const x = to.x + to.width / 2 - from.x - from.width / 2;
  const y = to.y + to.height / 2 - from.y - from.height / 2;
  return `${x * share}px ${y * share}px`;
}

function hideBanner() {
  bannerRace = null;
  for (const animation of $("banner").getAnimations()) animation.cancel();
}

function showBanner(headline, detail, kind = "") {
  hideBanner();
  $("banner").className = kind;
  $("banner").firstChild.textContent = headline;
  $("banner").lastChild.textContent = detail;
  $("banner").animate({ opacity: [0, 1, 1, 0], offset: [0, 0.03, 0.9, 1] }, kind ? 1200 : 2800);
}

// The runner-up can arrive after the pile has gone, so the margin may come in a later state.
function drawMargin(race) {
  if (!race || race.tick !== bannerRace?.tick) return;
  const how = race.margin === null ? `in ${ms(race.credited)}` : `won by ${ms(race.margin)}`;
  $("banner").lastChild.textContent = `${bannerRace.haul} · ${how}`;
}

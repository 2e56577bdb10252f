// The lobby: sitting down, dealing and leaving, and remembering which seats are this browser's.
import { browser, tab } from "./storage.js";
import { make } from "./table.js";
import { counted, handicap, listOf } from "./table.words.js";

export const $ = (id) => document.getElementById(id);

// A tab remembers its own token, or "" if it is watching. The browser remembers every tab's, so
// that a closed tab can be replaced.
const tokenFor = (player) => browser.get(`token ${player.id}`);
export function remember({ id, token }) {
  tab.set("token", token);
  browser.set(`token ${id}`, token);
}

// Another tab has taken this tab's seat. This one watches, and can take the seat back later.
export function yieldSeat() {
  tab.set("yielded", tab.get("token"));
  tab.set("token", "");
}

const TIME_LIMITS = [180, 300, 600];

export class Lobby {
  #send;
  #playing = false;
  #claims = "";

  constructor(send, backToTable) {
    this.#send = send;
    $("name").value = browser.get("name") ?? "";
    $("join").onsubmit = (event) => {
      event.preventDefault();
      browser.set("name", $("name").value);
      send({ type: "join", name: $("name").value });
    };
    $("deal").onclick = () => send({ type: "deal" });
    $("limit").onchange = () => send({ type: "limit", seconds: Number($("limit").value) || null });
    for (const [id, on] of [["even", true], ["uneven", false]]) {
      $(id).onclick = () => {
        send({ type: "even", on });
        // The answer moves the buttons, so the second half of a double-tap would press another.
        $("lobby").animate({ pointerEvents: ["none", "none"] }, 700);
      };
    }
    $("end").onclick = () => send({ type: "end" });
    $("leave").onclick = () => {
      if (!this.#playing || confirm("Leave this game, and give up your cards?")) send({ type: "leave" });
      else backToTable();
    };
  }

  draw(lobby, hasTable) {
    const { seat, players, playing, abandoned, open } = lobby;
    const seated = seat !== null;
    this.#playing = playing;
    if (seated) for (const { id } of lobby.unseated) browser.forget(`token ${id}`);
    write("lost-seat", lobby.notice || lostGame(lobby) || (seated ? "" : lostSeat(lobby)));
    write("deal-note", seated ? lobby.deal_note : "");
    $("lobby").hidden = playing && seated;
    $("lobby").className = hasTable ? (playing ? "watching" : "after") : "alone";
    $("leave").hidden = !seated;
    $("end").hidden = !abandoned;
    $("hint").textContent = hint(lobby);
    // Sitting down moves nothing, so the second half of a double-click cannot land on Deal.
    $("join").hidden = !seated && !open;
    $("sit").textContent = seated ? "Rename" : "Sit down";
    $("players").hidden = $("dealing").hidden = playing;
    $("deal").disabled = $("limit").disabled = !seated;
    drawLimit(lobby.time_limit);
    $("deal").textContent = hasTable ? "Deal again" : "Deal";
    $("players").replaceChildren(...players.map((player, each) => listed(player, each === seat)));
    drawEvening(lobby);
    this.#offer(seated ? [] : players.filter((p) => p?.away && tokenFor(p)));
  }

  // A new tab takes this browser's one empty seat. Of several, only its user knows the right one.
  #offer(players) {
    const claim = (player) => this.#send({ type: "claim", token: tokenFor(player) });
    if (tab.get("token") === undefined && players.length === 1) claim(players[0]);
    tab.set("token", tab.get("token") ?? "");
    // A button that is replaced while it is being pressed loses the click.
    if (this.#claims === JSON.stringify(players)) return;
    this.#claims = JSON.stringify(players);
    const buttons = players.map((player) =>
      Object.assign(make("button", "", `Continue as ${player.name}`), { onclick: () => claim(player) }),
    );
    $("claims").replaceChildren(...buttons);
  }
}

// A screen reader reads a live region again whenever it is written, even with the same text.
function write(id, text) {
  if ($(id).textContent !== text) $(id).textContent = text;
}

function drawLimit(chosen) {
  const limits = [...new Set([0, ...TIME_LIMITS, chosen ?? 0])].sort((a, b) => a - b);
  const label = (s) => (!s ? "No time limit" : s % 60 ? counted(s, "second") : counted(s / 60, "minute"));
  // Replacing the options would close a list that is open.
  if (limits.some((s) => ![...$("limit").options].some((each) => each.value == s))) {
    $("limit").replaceChildren(...limits.map((s) => new Option(label(s), s)));
  }
  $("limit").value = chosen ?? 0;
}

// After a game between people, offer the handicaps that would have made its races even.
function drawEvening({ seat, players, playing, evening }) {
  const people = players.filter(Boolean);
  const suggested = new Map(Object.entries(evening?.suggested ?? {}));
  const wanted = people.map(({ id, name }) => [name, suggested.get(id) ?? 0]);
  const differs = suggested.size > 0 && people.some((each, at) => Math.abs(each.handicap - wanted[at][1]) > 0.025);
  const delays = wanted.filter(([, seconds]) => seconds).map(([name, seconds]) => `${seconds.toFixed(2)} s to ${name}’s slaps`);
  let offer = "";
  if (evening && !suggested.size) offer = `Too few races to even things up yet: it takes at least ${evening.races_needed} more.`;
  else if (differs) offer = delays.length ? `For a closer game, add ${listOf(delays)}.` : "Nobody needs a handicap now.";
  else if (evening) offer = "The races should be even.";
  $("offer").textContent = offer;
  $("even").hidden = !differs;
  $("uneven").hidden = !people.some((each) => each.handicap);
  $("evening").hidden = seat === null || playing || (!offer && $("uneven").hidden);
}

function listed(player, mine) {
  if (!player) return make("li", "empty", make("b", "", "Empty seat"), make("small", "", "bot"));
  const note = mine ? "you" : player.away ? "away" : "ready";
  return make("li", "", make("b", "", player.name), make("small", "", note, player.handicap ? ` ${handicap(player.handicap)}` : ""));
}

// Each run of the server has an id. This tab remembers the run in which it saw a game going on.
function lostGame({ run, playing, seat }) {
  const lost = tab.get("run") && tab.get("run") !== run.id && !run.resumed && seat === null && !playing;
  if (!lost) tab.set("run", playing ? run.id : "");
  return lost ? "The server was restarted, and the game was lost. Sit down to play a new one." : "";
}

function lostSeat({ players, unseated }) {
  const moved = players.find((player) => player && tokenFor(player) && tokenFor(player) === tab.get("yielded"));
  if (moved) return moved.away ? "" : "Your seat is open in another tab.";
  return unseated.findLast(tokenFor)?.why ?? "";
}

function hint({ seat, playing, abandoned, open }) {
  if (abandoned) return "All the players have gone, so the game is paused.";
  if (playing) return open ? "Sit down with no cards, and slap your way in." : "You can sit down when this game ends.";
  if (seat === null && !open) return "Every seat is taken.";
  return "Others join by opening this page. Bots take the empty seats.";
}

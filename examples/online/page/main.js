// The connection and the player's hands. The page knows no rules: it draws what it is sent.
import { $, draw, drawRules, notify } from "./draw.js";

const REPLACED = 4000;
let socket;
let state = null;
let painted = null; // The pile that is on the screen, and since when.
let taken = null; // The pile before, while the table is bare.

function connect() {
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/socket`);
  socket.onopen = () => {
    // A tab insists on its own seat. A new tab takes this browser's last seat only if it is
    // empty, so that a closed tab can be replaced and yet two tabs can be two players.
    const own = sessionStorage.token;
    send({ type: "hello", token: own ?? localStorage.token, if_free: !own, cursor: state?.cursor });
    notify("");
  };
  socket.onmessage = ({ data }) => receive(JSON.parse(data));
  socket.onclose = ({ code }) => {
    if (code === REPLACED) return notify("Your seat is open in another tab.", { lasting: true });
    notify("Reconnecting…", { lasting: true });
    setTimeout(connect, 1000);
  };
}

function send(message) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

function receive(message) {
  if (message.type === "welcome") drawRules(message.rules);
  if (message.type === "seated") sessionStorage.token = localStorage.token = message.token;
  if (message.type === "error") notify(message.message);
  if (message.type !== "state") return;
  if (message.seat !== null) sessionStorage.token ??= localStorage.token;
  draw(message, state);
  state = message;
  if (!message.view) return;
  // A reaction counts from the frame that shows the card, not from when the message came.
  const [deal, tick] = [message.cursor[0], message.view.tick];
  requestAnimationFrame(() => {
    if (painted?.deal !== deal || painted.tick !== tick) {
      taken = painted?.deal === deal && !message.view.pile.length ? painted : null;
      painted = { deal, tick, at: performance.now() };
    }
  });
}

const playing = () => painted && state.seat !== null && state.view?.winner === null;

function act(control, event) {
  if (!playing() || $(control).hidden) return;
  const owed = state.view.moves.some((move) => move.kind === "collect");
  const action = {
    slap: { kind: "slap" },
    play: { kind: owed ? "collect" : "play" },
    reserve: { kind: "play", source: "reserve" },
  }[control];
  // A slap on a bare table was meant for the pile that has just gone: it is the runner-up.
  const target = (control === "slap" && taken) || painted;
  const reaction = Math.max(0, event.timeStamp - target.at) / 1000;
  send({ type: "act", action: { ...action, seen: target.tick }, reaction });
  $(control).animate({ scale: [0.94, 1] }, 140);
}

for (const control of ["play", "reserve", "slap"]) {
  // A click comes only when the finger lifts, so it is left to keyboards and screen readers.
  $(control).onpointerdown = (event) => event.button === 0 && act(control, event);
  $(control).onclick = (event) => event.detail === 0 && act(control, event);
}
$("spot").onpointerdown = (event) => event.button === 0 && act("slap", event);
$("mine").onpointerdown = (event) => {
  const stack = event.target.closest(".stack");
  if (stack && event.button === 0) act(stack.matches(".reserve") ? "reserve" : "play", event);
};
addEventListener("keydown", (event) => {
  const control = { " ": "slap", f: "play", r: "reserve" }[event.key?.toLowerCase()];
  if (!control || !playing() || $("rules").open) return;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  if (!event.repeat) act(control, event);
});

$("name").value = localStorage.name ?? "";
$("join").onsubmit = (event) => {
  event.preventDefault();
  localStorage.name = $("name").value;
  send({ type: "join", name: $("name").value });
};
$("deal").onclick = () => send({ type: "deal" });
$("show-rules").onclick = () => $("rules").showModal();

connect();

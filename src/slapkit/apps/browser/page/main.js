// The connection. It hands each message to the table or the lobby.
import { $, Lobby, remember, yieldSeat } from "./lobby.js";
import { tab } from "./storage.js";
import { make, ruleSheet, Table } from "./table.js";

const REPLACED = 4000;
const SILENCE = 5000; // The server speaks every second, even with nothing to say.
const table = new Table($("table"), send, { keys: document });
const lobby = new Lobby(send, backToTable);
let socket, state, watchdog, noticeTimer;

function connect() {
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/socket`);
  socket.onopen = () => {
    send({ type: "hello", token: tab.get("token"), cursor: state?.table?.cursor });
  };
  socket.onmessage = ({ data }) => {
    expectWord();
    receive(JSON.parse(data));
  };
  socket.onclose = hangUp;
  expectWord();
}

// A server that has frozen, or a link that has died, closes no socket.
function expectWord() {
  clearTimeout(watchdog);
  watchdog = setTimeout(hangUp, SILENCE, {});
}

function hangUp({ code }) {
  clearTimeout(watchdog);
  socket.onmessage = socket.onclose = null;
  socket.close();
  if (code === REPLACED) {
    yieldSeat();
    return connect();
  }
  table.stopClock();
  setTrouble("The server is not answering. Trying again…");
  setTimeout(connect, 1000);
}

function send(message) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

function receive(message) {
  if (message.type === "welcome") {
    setTrouble("");
    drawRules(message.rules);
  } else if (message.type === "seated") {
    remember(message);
  } else if (message.type === "error") {
    if ($("lobby").hidden && state) table.refuse(message.message);
    else notify(message.message);
  } else if (message.type === "state") {
    const [wasPlaying, focused] = [playing(), document.activeElement];
    state = message;
    table.draw(state.table);
    lobby.draw(state.lobby, state.table !== null);
    if (!$("rules").open) keepFocus(wasPlaying, focused);
    if (state.table?.why) drawLastSlap(state.table.why);
  }
}

const playing = () => Boolean(state?.lobby.playing) && state.lobby.seat !== null;

// During a game, Space must slap, and not press the button that was used last.
function backToTable() {
  if (playing()) table.focus();
}

// A game takes the focus when it begins. The focus is never left on a control that has gone.
function keepFocus(wasPlaying, focused) {
  const gone = focused !== document.body && focused.offsetParent === null;
  if (playing() && (!wasPlaying || gone)) table.focus();
  else if (gone) $("lobby").focus();
}

function setTrouble(text) {
  clearTimeout(noticeTimer);
  $("notice").textContent = text;
  document.querySelector("main").inert = Boolean(text);
}

function notify(text) {
  clearTimeout(noticeTimer);
  $("notice").textContent = text;
  noticeTimer = setTimeout(() => $("notice").replaceChildren(), 3000);
}

function drawRules(text) {
  const { title, body } = ruleSheet(text);
  document.title = $("title").textContent = title;
  $("sheet").replaceChildren(...body);
}

function drawLastSlap({ words, rules }) {
  const heading = make("h3", "", `The last good slap: ${words.join(", ")}`);
  $("last-slap").replaceChildren(heading, ...rules.map((rule) => make("p", "", rule)));
}

$("show-rules").onclick = () => {
  backToTable(); // A dialog that closes gives the focus straight back to what had it.
  $("rules").showModal();
  $("rules").scrollTop = 0;
};
$("rules").onclose = backToTable;
$("sound").onclick = ({ detail }) => {
  const on = $("sound").getAttribute("aria-pressed") !== "true";
  $("sound").setAttribute("aria-pressed", on);
  table.sound(on);
  if (detail) backToTable(); // It was a click or a touch, and not a key.
};
connect();

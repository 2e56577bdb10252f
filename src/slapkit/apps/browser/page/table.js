// The table: draws what `Table.message_for` returns, and sends back what `Table.act` takes.
// It knows no rules and no connection. The other `table.*` files are its parts.
import { Banner } from "./table.banner.js";
import { middle } from "./table.cards.js";
import { make } from "./table.dom.js";
import { Input } from "./table.input.js";
import { results } from "./table.results.js";
import { drawSeats } from "./table.seats.js";
import { Sound } from "./table.sound.js";
import { Speech } from "./table.speech.js";
import { call, status } from "./table.words.js";

export { make, ruleSheet } from "./table.dom.js";

const MARKUP = `
  <div class="table" tabindex="0" role="group" aria-label="Card table">
    <div class="felt">
      <div class="layout">
        <div class="others"></div>
        <div class="spot"><div class="fan pile" role="group" aria-label="The middle"></div><div class="fan won" aria-hidden="true"></div><b class="call"></b></div>
        <div class="facts">
          <p class="status"></p>
          <p><span class="direction"></span><span class="clock" role="timer"></span><span class="turn-clock" role="timer"></span></p>
        </div>
        <ol class="story" aria-label="What has happened"></ol>
        <div class="banner" aria-hidden="true"><strong></strong><span></span></div>
        <div class="mine"></div>
      </div>
      <section class="summary" aria-label="Results" tabindex="0" hidden></section>
    </div>
    <div class="speech" role="log" aria-label="Commentary"></div>
    <div class="controls" hidden>
      <button class="play"><span>Play</span><kbd>F</kbd></button>
      <button class="reserve"><span>Reserve</span><kbd>R</kbd></button>
      <button class="slap"><span>Slap!</span><kbd>Space</kbd></button>
    </div>
  </div>`;
const STORY_LINES = 4;
const HURRY = 10; // The most seconds of a turn that are counted down.

export class Table {
  #root; // A shadow root, so that no style or name gets in or out.
  #input;
  #banner;
  #speech;
  #sound = new Sound();
  #message = null;
  #ticker;
  #explained = new Set(); // The story quotes a rule the first time that it is slapped.

  // Keys work while the focus is inside `keys`. Pass `document` if the table has the page to itself.
  // With no `send`, the table is only for watching: it has no buttons, and takes no keys.
  constructor(element, send, { keys = element } = {}) {
    this.#root = element.shadowRoot ?? element.attachShadow({ mode: "open" });
    this.#root.innerHTML = MARKUP;
    const href = new URL("table.css", import.meta.url);
    this.#root.prepend(Object.assign(make("link"), { rel: "stylesheet", href }));
    this.#input = send ? new Input(this.#root, send, keys) : null;
    this.#banner = new Banner(this.#root);
    this.#speech = new Speech(this.#root);
  }

  // Draw a message, or with null a bare table.
  draw(message) {
    const before = message && !message.fresh && message.game_number === this.#message?.game_number ? this.#message : null;
    this.#message = message;
    if (!before) this.#clear();
    this.#input?.update(message, { fresh: !before });
    this.#runClock();
    if (!message) return;

    const { view, lines, summary } = message;
    drawSeats(this.#root, message);
    this.#$(".status").textContent = status(message);
    this.#$(".direction").textContent = view.clockwise ? "↻ clockwise" : "↺ anticlockwise";
    this.#$(".call").textContent = call(message);
    if (before?.view.tick !== view.tick) this.#$(".pile").replaceChildren(...middle(message));
    const story = this.#$(".story");
    story.append(...lines.slice(-STORY_LINES).map((line) => make("li", "", line)));
    for (const rule of message.why?.rules ?? []) {
      if (!this.#explained.has(rule)) story.append(make("li", "rule", rule));
      this.#explained.add(rule);
    }
    while (story.children.length > STORY_LINES) story.firstChild.remove();
    this.#speech.tell(message, before);
    if (before) this.#banner.announce(message);
    if (before) this.#sound.play(message, before);
    this.#$(".layout").inert = Boolean(summary); // The results lie over it.
    if (summary) this.#$(".summary").replaceChildren(...results(message));
    this.#$(".summary").hidden = !summary;
  }

  // Tell the player why an action was refused.
  refuse(text) {
    this.#banner.show("", text, "foul");
    this.#speech.say(text);
  }

  // Switch the sounds on or off. Call this when the player presses something.
  sound(on) {
    this.#sound.switch(on);
  }

  // Stop the countdown until the next message, as when the connection is lost.
  stopClock() {
    clearInterval(this.#ticker);
  }

  focus() {
    this.#$(".table").focus({ preventScroll: true });
  }

  destroy() {
    this.stopClock();
    this.sound(false);
    this.#input?.destroy();
    this.#root.replaceChildren();
  }

  #$(selector) {
    return this.#root.querySelector(selector);
  }

  #clear() {
    const parts = ".others, .mine, .fan, .call, .status, .direction, .story";
    for (const part of this.#root.querySelectorAll(parts)) part.replaceChildren();
    this.#$(".summary").hidden = true;
    this.#$(".layout").inert = false;
    this.#banner.hide();
  }

  // Messages come only when something happens, so the page counts down between them.
  #runClock() {
    this.stopClock();
    const { time_left: left = null, turn_left: turn = null, paused, view } = this.#message ?? {};
    const [since, live] = [performance.now(), view?.winner === null];
    const after = (seconds) => Math.max(0, Math.ceil(seconds - (performance.now() - since) / 1000));
    const tick = () => {
      const time = `${Math.floor(after(left) / 60)}:${`${after(left) % 60}`.padStart(2, "0")} left`;
      this.#$(".clock").textContent = !live || left === null ? "" : view.time_called ? "Time is up: last pile" : time;
      const yours = live && turn !== null && view.turn === view.seat && !view.slapped && after(turn) <= HURRY;
      this.#$(".turn-clock").textContent = yours ? `${after(turn)} s to move` : "";
    };
    tick();
    if (live && !paused) this.#ticker = setInterval(tick, 250);
  }
}

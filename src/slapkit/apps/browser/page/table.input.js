// The player's keys, touches and buttons, and how long the player took to react.
import { nothingToSlap } from "./table.cards.js";
import { counted, sittingOut } from "./table.words.js";

const KEYS = { " ": "slap", f: "play", r: "reserve" };
const PLACES = { KeyF: "f", KeyR: "r" }; // For a layout that has no Latin letters.
const OWN_KEYS = "input, textarea, select, dialog[open]";

const owed = (view) => view.moves.some((move) => move.kind === "collect");

export class Input {
  #root;
  #send;
  #keys;
  #message = null;
  #painted = null; // The pile that is on the screen, and since when.
  #taken = null; // The pile before, until the next card is played.
  #coolUntil = 0; // If the host's cooldown is in seconds, it drops this player's slaps until then.
  #coolTimer;
  #closing = new AbortController();

  constructor(root, send, keys) {
    [this.#root, this.#send, this.#keys] = [root, send, keys];
    const press = (control) => (event) => event.button === 0 && this.#act(control, event);
    for (const control of Object.values(KEYS)) {
      // A click comes only when the finger lifts, so it is left to keyboards and screen readers.
      this.#button(control).onpointerdown = press(control);
      this.#button(control).onmousedown = (event) => {
        event.preventDefault(); // If the button took the focus, Space would press it, and not slap.
        root.querySelector(".table").focus({ preventScroll: true });
      };
      this.#button(control).onclick = (event) => event.detail === 0 && this.#act(control, event);
    }
    root.querySelector(".layout").onpointerdown = (event) => {
      if (event.target.closest(".spot, .up")) press("slap")(event);
      else if (event.target.closest(".mine .hand")) press("play")(event);
      else if (event.target.closest(".mine .reserve")) press("reserve")(event);
    };
    keys.addEventListener("keydown", (event) => this.#onKey(event), { signal: this.#closing.signal });
  }

  update(message, { fresh }) {
    const wasPlaying = this.#playing;
    if (fresh) this.#painted = this.#taken = null;
    this.#message = message;
    if (wasPlaying && message && !this.#playing) this.#catchLateKeys();
    this.#root.querySelector(".controls").hidden = !this.#playing;
    // In an application, a screen reader passes the keys on, and does not use them itself.
    this.#root.querySelector(".table").setAttribute("role", this.#playing ? "application" : "group");
    this.#coolUntil = performance.now() + (message?.cooldown ?? 0) * 1000;
    if (!message) return;
    this.#drawButtons(message);
    this.#drawSlap();
    requestAnimationFrame(() => this.#notePainted());
  }

  destroy() {
    clearTimeout(this.#coolTimer);
    this.#closing.abort();
  }

  get #seated() {
    return this.#message !== null && this.#message.view.seat !== null;
  }

  get #playing() {
    return this.#seated && this.#message.view.winner === null;
  }

  #button(control) {
    return this.#root.querySelector(`button.${control}`);
  }

  #drawButtons({ view }) {
    const [play, reserve] = [this.#button("play"), this.#button("reserve")];
    const moves = view.slapped ? [] : view.moves;
    play.firstChild.textContent = moves.length && owed(view) ? "Collect" : "Play";
    play.classList.toggle("ready", moves.length > 0);
    reserve.hidden = !view.rules.reserve_size;
    reserve.classList.toggle("ready", moves.some((move) => move.source === "reserve"));
  }

  #drawSlap() {
    const { view, paused, cooldown, cooldown_cards: cards } = this.#message ?? {};
    const wait = paused ? cooldown * 1000 : this.#coolUntil - performance.now();
    let label = "Slap!";
    if (wait > 0) label = `Wait ${Math.ceil(wait / 1000)} s`;
    else if (view && !cooldown && sittingOut(view, view.seat)) label = cards ? `Out for ${counted(cards, "card")}` : "Slap next card";
    this.#button("slap").firstChild.textContent = label;
    this.#button("slap").classList.toggle("ready", wait <= 0 && Boolean(this.#message?.view.may_slap));
    clearTimeout(this.#coolTimer);
    if (wait > 0 && !paused) this.#coolTimer = setTimeout(() => this.#drawSlap(), wait % 1000);
  }

  // A player goes on pressing keys for a moment after the game ends. The table takes the focus,
  // so that those keys neither press the button that was used last nor scroll the page.
  #catchLateKeys() {
    const focused = document.activeElement;
    if (this.#keys.contains(focused) && !focused.closest(OWN_KEYS)) {
      this.#root.querySelector(".table").focus({ preventScroll: true });
    }
  }

  #onKey(event) {
    const [key = "", target] = [event.key?.toLowerCase(), event.composedPath()[0]];
    const control = KEYS[/^\p{ASCII}+$/u.test(key) ? key : PLACES[event.code]];
    if (!control || !this.#seated || event.ctrlKey || event.metaKey || event.altKey) return;
    if (target.closest?.(OWN_KEYS) || target.matches?.(".summary")) return;
    // The player has moved to a button. Only the table's own buttons share the letters with it.
    const button = target.closest?.("button, a");
    if (button && (key === " " ? button !== this.#button("slap") : !this.#root.contains(button))) return;
    event.preventDefault();
    event.stopPropagation(); // The page around may have its own use for the key.
    if (!event.repeat) this.#act(control, event);
  }

  #act(control, event) {
    if (!this.#playing || !this.#painted || this.#button(control).hidden) return;
    const { view } = this.#message;
    // While the slowest player is being found, a play would collect the pile that nobody wants.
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
    this.#button(control).animate({ scale: [0.94, 1] }, 140);
  }

  // A reaction counts from the frame that shows the card, not from when the message came.
  #notePainted() {
    const view = this.#message?.view;
    if (!view || this.#painted?.tick === view.tick) return;
    this.#taken = nothingToSlap(view) ? this.#painted : null;
    this.#painted = { tick: view.tick, at: performance.now() };
  }
}

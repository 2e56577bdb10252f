// Short sounds, made in the page. Every card sounds the same, so a sound never gives away a match.
import { isNewTurn } from "./table.speech.js";

// The shape of each sound's wave, and its notes in hertz.
const SOUNDS = {
  card: ["triangle", 330],
  won: ["sine", 523, 659, 784],
  wrong: ["sawtooth", 147, 110],
  turn: ["sine", 988],
};
const NOTE = 0.08;

function soundOf({ kind, matches, foul }) {
  if (kind === "played") return "card";
  if (kind === "fouled" && foul === "wrong_slap") return "wrong";
  return matches?.length ? "won" : null;
}

export class Sound {
  #context = null;

  // Browsers allow sound only after a press, so call this from one.
  switch(on) {
    this.#context?.close();
    this.#context = on ? new AudioContext() : null;
  }

  play(message, before) {
    if (!this.#context) return;
    const sounds = new Set([...message.events.map(soundOf), isNewTurn(message, before) && "turn"]);
    let at = this.#context.currentTime;
    for (const [type, ...notes] of [...sounds].filter(Boolean).map((name) => SOUNDS[name])) {
      for (const frequency of notes) {
        const [note, volume] = [new OscillatorNode(this.#context, { type, frequency }), new GainNode(this.#context)];
        volume.gain.setValueAtTime(0.2, at);
        volume.gain.exponentialRampToValueAtTime(0.01, at + NOTE);
        note.connect(volume).connect(this.#context.destination);
        note.start(at);
        note.stop((at += NOTE));
      }
    }
  }
}

// A Python of its own, in a worker. It answers requests in the order that they were made.

const PATIENCE = 60_000; // How long loading may go without a sign of life.

export class Python {
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  #waiting = [];
  #watchdog;
  #onFailure;

  // `onLoad` is told the share downloaded, and `onProgress` the games simulated.
  constructor({ onLoad, onProgress, onFailure }) {
    this.#onFailure = onFailure;
    this.#expectProgress();
    this.#worker.onerror = (event) => this.#fail(event.message ?? "its worker did not start");
    this.#worker.onmessage = ({ data }) => {
      if ("failure" in data) this.#fail(data.failure);
      if ("done" in data) onProgress(data.done);
      if ("reply" in data) this.#settle(JSON.parse(data.reply));
      if ("ready" in data) clearTimeout(this.#watchdog);
      if ("loaded" in data) {
        this.#expectProgress();
        onLoad(data.loaded);
      }
    };
  }

  // The promise is rejected if slapkit refuses, and is never settled if Python ends first.
  ask(job, request = {}) {
    this.#worker.postMessage({ job, json: JSON.stringify(request) });
    return new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  end() {
    clearTimeout(this.#watchdog);
    this.#worker.onmessage = this.#worker.onerror = null;
    this.#worker.terminate();
  }

  #settle({ result, refusal }) {
    const { resolve, reject } = this.#waiting.shift();
    if (refusal) reject(new Error(refusal));
    else resolve(result);
  }

  #expectProgress() {
    clearTimeout(this.#watchdog);
    this.#watchdog = setTimeout(() => this.#fail("nothing has arrived for a minute"), PATIENCE);
  }

  #fail(reason) {
    this.end();
    this.#onFailure(reason.trim().split("\n").at(-1)); // A traceback ends with what went wrong.
  }
}

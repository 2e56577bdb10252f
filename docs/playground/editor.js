// The rules being edited: keeps the form, the TOML and what Python says of them in step.
//
// A draft is {toml, form, origin, name, typed, own}: the text, the data in the form, the preset that it
// came from, the game's name, whether the text was last changed by hand, and whether the reader has
// changed anything. While the text is wrong, the form keeps what it last had.
import { $, element } from "./dom.js";
import { Form } from "./form.js";
import { save, shelve } from "./keeping.js";
import { ruleSheet } from "./packed/table.js";

export class Editor extends EventTarget {
  draft;
  reading; // What Python made of the draft.
  #python;
  #form;
  #earlier = []; // Steps to undo: the draft before, and whether other rules were opened over it.
  #typingIn;
  #onShelf; // The version of these rules that the next edit takes the place of.
  #lastValid; // The form writes into this text, so a passing mistake does not change its layout.
  #edits = 0;
  #checking = Promise.resolve();

  // It fires "read" after each new reading, and "edit" too if the reader caused that.
  constructor(python, schema, draft) {
    super();
    this.#python = python;
    this.#form = new Form($("form"), schema, (form, box) => this.#formEdited(form, box));
    $("toml").oninput = () => this.#tomlEdited();
    $("undo").onclick = () => this.#undo();
    this.#restore(draft);
  }

  // Wait until Python has read the latest edit.
  async settled() {
    await this.#checking;
    return this.reading;
  }

  // Take other rules, in a way that can be undone. A link's are not saved until they are changed.
  async open(draft, { chosen }) {
    await this.#checking;
    if (this.draft.own) shelve(this.draft);
    this.#remember({ opened: true });
    this.#restore({ form: this.draft.form, typed: true, own: false, ...draft }, chosen ? "opened" : undefined);
  }

  // Add one of the cookbook's rules, or take it out. It throws if the rules cannot have that.
  tick(anchor, on) {
    const ticking = this.#checking.then(async () => {
      const { toml } = this.draft;
      const edits = this.#edits;
      const reading = await this.#python.ask("tick", { toml, anchor, on });
      if (edits !== this.#edits) return;
      this.#remember({});
      $("toml").value = reading.toml;
      this.#form.show(reading.form);
      this.#adopt("edited", reading, { ...this.draft, form: reading.form, typed: false, own: true });
    });
    this.#busyUntil(ticking.catch(() => {}));
    return ticking;
  }

  inOwnWords(message) {
    return this.#form.inOwnWords(message);
  }

  #undo() {
    const { draft, opened } = this.#earlier.pop();
    this.#typingIn = undefined;
    this.#restore(draft, opened ? "opened" : "edited");
    $("undo").disabled = !this.#earlier.length;
  }

  // All that is typed into one box is one step to undo.
  #remember({ box, opened }) {
    if (!box || box !== this.#typingIn) this.#earlier.push({ draft: this.draft, opened });
    this.#typingIn = box;
    $("undo").disabled = false;
  }

  #restore(draft, how) {
    this.draft = draft;
    this.#lastValid = undefined;
    if (how !== "edited") this.#onShelf = draft.own ? draft : undefined;
    $("toml").value = draft.toml;
    this.#checkText(how, (preset) => ({ ...draft, origin: draft.origin ?? preset ?? "ers" }));
  }

  #tomlEdited() {
    this.#remember({ box: "toml" });
    this.#checkText("edited", (preset) => ({ ...this.draft, origin: preset ?? this.draft.origin, typed: true, own: true }));
  }

  #checkText(how, draftFor) {
    const toml = $("toml").value;
    $("settings").disabled = true; // The form is about to be replaced, with anything typed into it.
    this.#check(how, () => this.#python.ask("read", { toml }), (reading) => {
      const draft = draftFor(reading.extends);
      const form = reading.form ?? draft.form;
      this.#form.show(form);
      return { ...draft, form };
    });
  }

  #formEdited(data, box) {
    this.#remember({ box });
    const form = structuredClone(data);
    const write = () => this.#python.ask("write", { form, origin: this.draft.origin, toml: this.#lastValid ?? this.draft.toml });
    $("toml").readOnly = true; // Likewise.
    this.#check("edited", write, ({ toml }) => {
      $("toml").value = toml;
      return { ...this.draft, form, typed: false, own: true };
    });
  }

  // Only the latest edit is read and shown, however fast they come.
  #check(how, ask, draftFrom) {
    const number = ++this.#edits;
    const checking = this.#checking.then(async () => {
      const reading = number === this.#edits && (await ask());
      if (number === this.#edits) this.#adopt(how, reading, draftFrom(reading));
    });
    this.#busyUntil(checking);
  }

  // A screen reader need not read out a verdict that is about to be replaced.
  async #busyUntil(checking) {
    this.#checking = checking;
    $("verdict").ariaBusy = true;
    await checking;
    $("verdict").ariaBusy = checking !== this.#checking;
  }

  // `how` is "opened" or "edited", if the reader did this.
  #adopt(how, reading, draft) {
    this.draft = { ...draft, toml: reading.toml, name: draft.form.name };
    this.reading = reading;
    if (!reading.problem) this.#lastValid = reading.toml;
    if (how) save(this.draft);
    if (how === "edited" && this.draft.own) {
      shelve(this.draft, this.#onShelf);
      this.#onShelf = this.draft;
    }
    this.#report(reading);
    this.dispatchEvent(new Event("read"));
    if (how) this.dispatchEvent(new Event("edit"));
  }

  #report({ problem, sheet, warnings = [] }) {
    // The form cannot hold text that is wrong, so a change in it would overwrite what was typed.
    const locked = Boolean(problem && this.draft.typed);
    $("settings").disabled = locked;
    $("locked").hidden = !locked;
    $("toml").readOnly = false;
    $("sheet").classList.toggle("stale", Boolean(problem));
    $("toml").ariaInvalid = Boolean(problem);
    $("toml").rows = Math.min(16, Math.max(5, rowsFor($("toml").value)));
    if (sheet) showChanges($("sheet"), sheet);
    const worded = (warning) => (this.draft.typed && this.draft.own ? warning : this.#form.inOwnWords(warning));
    const notes = warnings.map((warning) => element("p", { className: "caution" }, worded(warning)));
    this.#form.mark();
    $("verdict").replaceChildren(...(problem ? [this.#pointTo(problem)] : notes));
  }

  #pointTo({ message, path, line }) {
    const { typed } = this.draft;
    if (!typed) message = this.#form.inOwnWords(message, path);
    const field = !typed && this.#form.mark(path, message);
    const onclick = () => {
      $("rules-tab").click();
      if (field) field.closest("details")?.setAttribute("open", "");
      const box = field ? field.querySelector("input, select, textarea") : $("toml");
      (field || box).scrollIntoView({ block: "center" });
      box.focus({ preventScroll: true });
      if (!field && line) selectLine(box, line);
    };
    const button = element("button", { onclick }, !field && line ? `Line ${line}` : "Show me");
    return element("p", { className: "fault" }, element("span", {}, message), button);
  }
}

export function showSheet(holder, text) {
  const { title, body } = ruleSheet(text);
  holder.replaceChildren(element("h2", {}, title), ...body);
}

// The sheet is longer than its box, so what an edit has changed is marked and brought into sight.
// A line that has gone is struck out, unless another took its place. Under another title, all of
// the sheet is new, and nothing is marked.
function showChanges(holder, text) {
  const lines = () => [...holder.children].filter((line) => !line.querySelector("del"));
  const before = lines().map((line) => line.textContent);
  showSheet(holder, text);
  if (holder.firstChild.textContent !== before[0]) return void (holder.scrollTop = 0);
  const now = new Map(lines().map((line) => [line.textContent, line]));
  for (const line of holder.querySelectorAll("p")) line.classList.toggle("changed", !before.includes(line.textContent));
  let above;
  for (const words of before) {
    if (now.has(words)) above = now.get(words);
    else if (!above.nextSibling?.matches(".changed:not(:has(del))")) {
      above.after((above = element("p", { className: "changed" }, element("del", {}, words))));
    }
  }
  const first = holder.querySelector(".changed");
  if (first) holder.scrollTop = first.offsetTop - holder.clientHeight / 3;
}

// An estimate, as the box cannot be measured while another tab is shown.
function rowsFor(toml) {
  return toml.split("\n").reduce((rows, line) => rows + (Math.ceil(line.length / 50) || 1), 0);
}

function selectLine(box, line) {
  const upTo = (count) => box.value.split("\n").slice(0, count).join("\n").length;
  box.setSelectionRange(line > 1 ? upTo(line - 1) + 1 : 0, upTo(line));
}

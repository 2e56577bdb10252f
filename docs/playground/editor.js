// The rules being edited: keeps the form, the TOML and what Python says of them in step.
//
// A draft is {toml, form, origin}: the text, the data in the form, and the preset that it came from.
// While the text is wrong, the form keeps what it last had.
import { $, element } from "./dom.js";
import { Form } from "./form.js";
import { ruleSheet } from "./packed/table.js";

export class Editor extends EventTarget {
  draft;
  reading; // What Python made of the draft.
  #python;
  #form;
  #earlier = [];
  #typingIn;
  #edits = 0;
  #checking = Promise.resolve();

  // It fires "read" after each new reading, and "edit" too if the reader caused that.
  constructor(python, schema, draft) {
    super();
    this.#python = python;
    this.#form = new Form($("form"), schema, (form, box) => this.#formEdited(form, box));
    $("toml").oninput = () => this.#tomlEdited();
    $("undo").onclick = () => this.#undo();
    this.draft = draft;
    this.#restore(draft, { edit: false });
  }

  // Wait until Python has read the latest edit.
  async settled() {
    await this.#checking;
    return this.reading;
  }

  // Take other rules, in a way that can be undone.
  open(toml, { origin, edit }) {
    this.#remember();
    this.#restore({ ...this.draft, toml, origin }, { edit });
  }

  #undo() {
    this.#typingIn = undefined;
    this.#restore(this.#earlier.pop(), { edit: true });
    $("undo").disabled = !this.#earlier.length;
  }

  // All that is typed into one box is one step to undo.
  #remember(box) {
    if (!box || box !== this.#typingIn) this.#earlier.push(this.draft);
    this.#typingIn = box;
    $("undo").disabled = false;
  }

  #restore(draft, { edit }) {
    this.draft = draft;
    $("toml").value = draft.toml;
    $("form").disabled = true; // It is about to be replaced, with anything typed into it.
    this.#check("read", { toml: draft.toml }, { edit }, ({ form = draft.form, extends: preset }) => {
      this.#form.show(form);
      return { form, origin: draft.origin ?? preset ?? "ers" };
    });
  }

  #tomlEdited() {
    this.#remember("toml");
    this.#check("read", { toml: $("toml").value }, { edit: true }, ({ form, extends: preset }) => {
      if (form) this.#form.show(form);
      return { form: form ?? this.draft.form, origin: preset ?? this.draft.origin };
    });
  }

  #formEdited(data, box) {
    this.#remember(box);
    const form = structuredClone(data);
    this.#check("write", { form, origin: this.draft.origin ?? "ers" }, { edit: true }, ({ toml }) => {
      $("toml").value = toml;
      return { form };
    });
  }

  // Only the latest edit is read and shown, however fast they come.
  #check(job, request, { edit }, adopt) {
    const number = ++this.#edits;
    this.#checking = this.#checking.then(async () => {
      const reading = number === this.#edits && (await this.#python.ask(job, request));
      if (number !== this.#edits) return;
      this.draft = { ...this.draft, toml: reading.toml, ...adopt(reading) };
      this.reading = reading;
      $("form").disabled = false;
      this.#report(reading);
      this.dispatchEvent(new Event("read"));
      if (edit) this.dispatchEvent(new Event("edit"));
    });
  }

  #report({ problem, sheet, warnings = [] }) {
    $("sheet").classList.toggle("stale", Boolean(problem));
    $("toml").ariaInvalid = Boolean(problem);
    $("toml").rows = Math.min(16, Math.max(5, rowsFor($("toml").value)));
    if (sheet) showChanges($("sheet"), sheet);
    const notes = warnings.map((warning) => element("p", { className: "caution" }, warning));
    $("verdict").replaceChildren(...(problem ? [this.#pointTo(problem)] : notes));
    if (!problem) this.#form.mark();
  }

  #pointTo({ message, path, line }) {
    // The form has not taken text that is wrong, so its lists may not be the ones in the path.
    const typed = this.#typingIn === "toml";
    const field = this.#form.mark(typed ? path.slice(0, 1) : path, message);
    const inForm = field && !typed;
    const onclick = () => {
      $("rules-tab").click();
      if (inForm) field.closest("details")?.setAttribute("open", "");
      const box = inForm ? field.querySelector("input, select") : $("toml");
      (inForm ? field : box).scrollIntoView({ block: "center" });
      box.focus({ preventScroll: true });
      if (!inForm && line) selectLine(box, line);
    };
    const button = element("button", { onclick }, !inForm && line ? `Line ${line}` : "Show me");
    return element("p", { className: "fault" }, element("span", {}, message), button);
  }
}

export function showSheet(holder, text) {
  const { title, body } = ruleSheet(text);
  holder.replaceChildren(element("h2", {}, title), ...body);
}

// The sheet is longer than its box, so what an edit has changed is marked and brought into sight.
// Under another title, all of it is new, and nothing is marked.
function showChanges(holder, text) {
  const before = [...holder.children].map((line) => line.textContent);
  showSheet(holder, text);
  const changed = [...holder.querySelectorAll("p")].filter((line) => !before.includes(line.textContent));
  if (holder.firstChild.textContent !== before[0]) holder.scrollTop = 0;
  else if (changed.length) {
    for (const line of changed) line.classList.add("changed");
    holder.scrollTop = changed[0].offsetTop - holder.clientHeight / 3;
  }
}

// An estimate, as the box cannot be measured while another tab is shown.
function rowsFor(toml) {
  return toml.split("\n").reduce((rows, line) => rows + (Math.ceil(line.length / 50) || 1), 0);
}

function selectLine(box, line) {
  const upTo = (count) => box.value.split("\n").slice(0, count).join("\n").length;
  box.setSelectionRange(line > 1 ? upTo(line - 1) + 1 : 0, upTo(line));
}

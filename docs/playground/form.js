// A form for whatever `json_schema(Rules)` describes. It edits plain data, and judges none of it.
import * as controls from "./controls.js";
import { element, options } from "./dom.js";
import { EXAMPLES, HINTS, KINDS, LABELS, LISTS, plain, SECTIONS, spoken } from "./wording.js";

const NOT_SETTINGS = ["$schema", "extends", "plugins", "add_patterns", "drop_patterns", "add_triggers"];
const nameIn = (reference) => reference?.$ref?.split("/").at(-1);

export class Form {
  #root;
  #schema;
  #onChange;
  #data;
  #places = new Map(); // The element for each path, such as "pattern.1.gap".

  // `onChange` is given the data and, while one box is being typed in, that box's path.
  constructor(root, schema, onChange) {
    this.#root = root;
    this.#schema = schema;
    this.#onChange = onChange;
  }

  show(data) {
    this.#data = structuredClone(data);
    this.#draw();
  }

  // Put a message by the field that is nearest to a path, and return that field.
  mark(path = [], message = "") {
    this.#root.querySelector(".mistake")?.remove();
    this.#root.querySelector(".mistaken")?.classList.remove("mistaken");
    const starts = path.map((_, at) => path.slice(0, at + 1).join("."));
    const place = this.#places.get(starts.findLast((start) => this.#places.has(start)));
    if (!place) return null;
    place.classList.add("mistaken");
    place.append(element("p", { className: "mistake" }, message));
    place.closest("details")?.setAttribute("open", "");
    return place;
  }

  // slapkit's messages name keys and kinds as a rules file spells them. Use the form's labels instead.
  inOwnWords(message, path = []) {
    const key = path.at(-1);
    const label = this.#places.get(path.join("."))?.dataset.label;
    if (label && /^the key .* is missing/.test(message)) return `Fill in “${label}”.`;
    if (label && message.startsWith("expected ")) message = `${key} must be ${message.slice(9).split(";")[0]}`;
    const kinds = Object.keys(LISTS).flatMap((family) => [...this.#kinds(family)]);
    const titles = new Map(kinds.map(([kind, { title }]) => [kind, title]));
    const labelFor = (word, at) => {
      if (label && word === key && (at === 0 || word.includes("_"))) return label;
      const name = word.replace(/(?<=[a-z])[A-Z]/g, "_$&").toLowerCase(); // A class's name is its kind's.
      if (name.includes("_")) return titles.get(name) ?? LABELS[name] ?? spoken(name);
    };
    const worded = message
      .replace(/, as in [A-Z]\w+\(.*/, "")
      .replace(/(?<=The pattern )([A-Z]\w+)\((.*)\)(?= can never)/, (_, kind, settings) => {
        const shape = settings.match(/shape='(.*?)'/)?.[1];
        return `“${labelFor(kind) ?? kind}${shape ? `: ${shape}` : ""}”`;
      })
      // What is in quotation marks is the reader's own text.
      .replace(/(?<!\w)'.*?'|“.*?”|\w+/g, (word, at) => (/^\w/.test(word) && labelFor(word, at) ? `“${labelFor(word, at)}”` : word));
    return worded[0].toUpperCase() + worded.slice(1);
  }

  #draw() {
    this.#places.clear();
    const { properties } = this.#schema;
    const field = (key) => this.#field(this.#data, key, properties[key], []);
    const placed = [...NOT_SETTINGS, ...Object.values(SECTIONS).flat()];
    const loose = Object.keys(properties).filter((key) => !placed.includes(key));
    const before = this.#root.querySelectorAll(":scope > details");
    const sections = Object.entries(SECTIONS).map(([title, keys], at) => {
      const summary = element("summary", {}, title);
      return element("details", { open: before[at]?.open ?? at < 2 }, summary, ...keys.map(field));
    });
    this.#root.replaceChildren(...loose.map(field), ...sections);
  }

  // A part has come, gone or changed its kind, so the form is drawn again with the focus near it.
  #restructured(path) {
    this.#draw();
    this.#places.get(path.join(".")).querySelector("select").focus({ preventScroll: true });
    this.#onChange(this.#data);
  }

  #place(path, made, label) {
    if (label) made.dataset.label = label;
    this.#places.set(path.join("."), made);
    made.dataset.path = path.join(".");
    return made;
  }

  // Fields

  #field(owner, key, schema, within) {
    const path = [...within, key];
    const worded = (words) => words[`${owner.kind}.${key}`] ?? words[key];
    const title = worded(LABELS) ?? spoken(key);
    const hint = element("small", {}, worded(HINTS) ?? plain(schema.description));
    const set = (value) => {
      owner[key] = value;
      this.#onChange(this.#data, path.join("."));
    };
    const field = { owner, key, schema, path, set, value: owner[key] ?? schema.default };
    const [control, meaning] = [this.#control(field)].flat();
    if (control.matches("input, select, textarea")) {
      const label = element("label", {}, element("b", {}, title), control);
      const className = `field ${control.type}`;
      return this.#place(path, element("div", { className }, label, meaning ?? hint), title);
    }
    const group = { className: "field", role: "group", ariaLabel: title };
    return this.#place(path, element("div", group, element("b", {}, title), hint, control), title);
  }

  #control(field) {
    const { schema } = field;
    const family = this.#familyOf(schema);
    if (this.#takesList(schema)) return this.#list(field, family);
    if (family) return this.#part(field.owner, field.key, family, field.path);
    if (field.key === "card_names") return controls.namesByCard(field);
    if (schema.propertyNames) return controls.numberByRank(field, schema);
    if (schema.items?.enum) return controls.someRanks(field, schema);
    const forms = (schema.anyOf ?? [schema]).map((form) => this.#resolved(form));
    const numeric = forms.find(({ type }) => type === "integer" || type === "number");
    const named = forms.find((form) => form.enum && !form.enum.includes("all"));
    if (named) return controls.choice(field, named, { seats: Boolean(numeric), optional: forms.some(({ type }) => type === "null") });
    if (numeric) return controls.number(field, numeric);
    return schema.type === "boolean" ? controls.checkbox(field) : controls.text(field);
  }

  // Parts: patterns, penalties and the like

  #list({ owner, key, schema, path, value }, family) {
    const { nothing, empty, add } = LISTS[family];
    const listed = Array.isArray(value) ? value : [value].filter(({ kind }) => kind !== nothing);
    // A list within a list means any of its patterns.
    const parts = listed.map((part) => (Array.isArray(part) ? { kind: "any_of", parts: part } : part));
    owner[key] = parts;
    const button = (ariaLabel, sign, onclick) =>
      element("button", { type: "button", ariaLabel, title: ariaLabel, onclick }, sign);
    const items = parts.map((_, at) => {
      const raise = button("Move up", "↑", () => {
        parts.splice(at - 1, 0, ...parts.splice(at, 1));
        this.#restructured([...path, at - 1]);
      });
      const remove = button("Remove", "✕", () => {
        parts.splice(at, 1);
        this.#restructured(path);
      });
      const ordered = at > 0 && family !== "Pattern";
      return this.#place([...path, at], this.#part(parts, at, family, [...path, at], ordered && raise, remove));
    });
    const onchange = ({ target }) => {
      parts.push(this.#newPart(family, target.value));
      this.#restructured([...path, parts.length - 1]);
    };
    const choices = [new Option(`+ ${add}`, ""), ...this.#kindOptions(family)];
    const adder = element("select", { className: "add", ariaLabel: add, onchange }, ...choices);
    adder.hidden = parts.length >= schema.maxItems;
    const none = !parts.length && element("span", { className: "none" }, empty);
    return element("div", { className: "parts" }, ...items, none, adder);
  }

  #part(owner, key, family, path, ...buttons) {
    const part = owner[key];
    const { description, properties } = this.#kinds(family).get(part.kind);
    const onchange = ({ target }) => {
      owner[key] = this.#newPart(family, target.value, part);
      this.#restructured(path);
    };
    const chooser = { value: part.kind, ariaLabel: this.#schema.$defs[family].title, onchange };
    const kind = element("select", chooser, ...this.#kindOptions(family, part.kind));
    const about = element("small", {}, plain(description));
    const fields = Object.entries(properties)
      .filter(([name]) => name !== "kind")
      .map(([name, schema]) => this.#field(part, name, schema, path));
    const head = element("div", { className: "head" }, kind, about, ...buttons);
    return element("div", { className: "part" }, head, ...fields);
  }

  // The parts inside the one that it replaces are kept, where it has room for them.
  #newPart(family, kind, replaced = {}) {
    const { properties, required } = this.#kinds(family).get(kind);
    const part = { kind };
    for (const key of required.filter((each) => each !== "kind")) {
      const inner = this.#familyOf(properties[key]);
      const example = inner && this.#newPart(inner, LISTS[inner].example);
      if (inner) part[key] = replaced[key] ?? (this.#takesList(properties[key]) ? [example] : example);
      else part[key] = EXAMPLES[key] ?? properties[key].minimum;
    }
    return part;
  }

  // An empty list stands for the kind that does nothing, so that kind is not offered.
  #kindOptions(family, current) {
    const offered = ([kind]) => kind === current || kind !== LISTS[family]?.nothing;
    return options([...this.#kinds(family)].filter(offered).map(([kind, { title }]) => [kind, title]));
  }

  // Reading the schema

  #resolved(schema) {
    return this.#schema.$defs[nameIn(schema)] ?? schema;
  }

  // The name of the family of parts that a field holds one or a list of, if it does.
  #familyOf(schema) {
    const reference = schema.items ?? schema.anyOf?.[0] ?? schema;
    return reference.$ref && this.#resolved(reference).anyOf ? nameIn(reference) : undefined;
  }

  #takesList(schema) {
    const forms = [schema, ...(this.#resolved(schema).anyOf ?? [])];
    return this.#familyOf(schema) in LISTS && forms.some(({ type }) => type === "array");
  }

  #kinds(family) {
    const members = this.#schema.$defs[family].anyOf.filter(nameIn).map((each) => this.#resolved(each));
    const kindOf = (member) => member.properties.kind.const;
    return new Map(members.map((member) => [kindOf(member), { ...member, ...KINDS[kindOf(member)] }]));
  }
}

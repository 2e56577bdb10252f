// Validates real messages with Ajv, in strict mode and with `useDefaults`.
const { deepStrictEqual, ok } = require("node:assert");
const Ajv = require("ajv/dist/2020");
const { games } = require("./games.js");

const messages = games.flat();
const samples = {
  rules: [{ extends: "ers" }, { extends: { kind: "slappy" }, decks: 2 }],
  news: messages,
  view: messages.map(({ view }) => view),
  event: messages.flatMap(({ events }) => events),
  message: [{ kind: "slap", seen: 4, reaction: 0.3 }, { kind: "leave" }],
  action: messages.flatMap(({ view }) => view.moves),
};

for (const [name, values] of Object.entries(samples)) {
  const schema = require(`./${name}.json`);
  const strict = new Ajv({ strict: true }).compile(schema);
  // Ajv fills in no default inside an `anyOf`, and `strictSchema` makes that an error.
  const filling = new Ajv({ useDefaults: true, strictSchema: false }).compile(schema);
  for (const value of values) {
    ok(strict(value), JSON.stringify(strict.errors));
    const filled = structuredClone(value);
    ok(filling(filled), JSON.stringify(filling.errors));
    // A view gains the keys that it had left out. A preset's settings must not be overridden.
    if (name !== "view" && name !== "news") deepStrictEqual(filled, value);
  }
}
console.log("Ajv accepted the schemas and the messages.");

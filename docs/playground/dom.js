// Elements. Children that are strings become text nodes, so nobody's words are ever markup.

export const $ = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  made.append(...children.filter((child) => child || child === 0));
  return Object.assign(made, properties); // Last, as a select needs its options before its value.
}

export const options = (pairs) => pairs.map(([value, text]) => new Option(text, value));

// Offer each number of players that the cards allow, keeping as near as can be to the last choice.
export function offerPlayers(select, most) {
  const chosen = Math.min(Number(select.value) || 3, most);
  const counts = Array.from({ length: most - 1 }, (_, at) => at + 2);
  select.replaceChildren(...options(counts.map((count) => [count, count])));
  select.value = chosen;
}

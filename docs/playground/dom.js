// Elements. Children that are strings become text nodes, so nobody's words are ever markup.

export const $ = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  made.append(...children.filter((child) => child || child === 0));
  return Object.assign(made, properties); // Last, as a select needs its options before its value.
}

export const options = (pairs) => pairs.map(([value, text]) => new Option(text, value));

// Offer each number of players that the cards allow, as near as can be to what the reader last chose.
// A pack that is half typed allows few players, and that must not count as a choice.
export function offerPlayers(select, most) {
  select.onchange = () => (select.dataset.chosen = select.value);
  const counts = Array.from({ length: most - 1 }, (_, at) => at + 2);
  if (select.length !== counts.length) select.replaceChildren(...options(counts.map((count) => [count, count])));
  select.value = Math.min(select.dataset.chosen ?? 3, most);
}

// A button may give way to another, as Run does to Stop, which the second half of a double-click
// would then press. Buttons that are meant to be pressed again and again have the class "repeats".
export function ignoreDoubleClicks(root) {
  let last = null;
  const ignore = (event) => {
    if (!event.detail) return; // A key has no detail.
    // Browsers differ in how they count clicks, so the place and the time are compared too.
    const near = last && Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < 8;
    if (!near) last = null; // A click somewhere else shows that the double-click is over.
    if (!event.target.closest("button:not(.repeats)")) return;
    if (near && (event.detail > 1 || event.timeStamp - last.timeStamp < 400)) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.type === "click") last = event;
  };
  for (const type of ["mousedown", "click"]) root.addEventListener(type, ignore, { capture: true });
}

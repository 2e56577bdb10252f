// Building elements. Words become text nodes alone, so a name is never read as markup.

export function make(tag, classes = "", ...children) {
  const element = document.createElement(tag);
  element.className = classes;
  element.append(...children);
  return element;
}

// An element whose style can shrink its text until the longest word fits, by using `--letters`.
export function fitted(tag, classes, text) {
  const element = make(tag, classes, text);
  element.style.setProperty("--letters", Math.max(1, ...text.split(" ").map((word) => word.length)));
  return element;
}

// Lay out what `Rules.describe` returns.
export function ruleSheet(text) {
  const [title, ...lines] = text.split("\n");
  const element = (line) => make(line.startsWith(" ") ? "p" : "h3", "", line.trim());
  return { title, body: lines.filter(Boolean).map(element) };
}

// The Take away tab: files, code and a link.
import { $, element } from "./dom.js";
import { linkTo } from "./keeping.js";

// Returns the function to give a game's log to.
export function setUpTakeAway(python, editor) {
  async function showState() {
    const { toml, python: code = "", problem } = editor.reading;
    $("file").textContent = toml;
    $("code").textContent = code;
    for (const id of ["save-file", "save-code", "copy-code", "copy-link"]) $(id).disabled = Boolean(problem);
    $("link").value = problem ? "" : await linkTo(python, editor.draft);
  }

  $("save-file").onclick = async () => download("house.toml", (await editor.settled()).toml);
  $("save-code").onclick = async () => download("house.py", (await editor.settled()).python);
  $("copy-code").onclick = ({ target }) => copy(target, $("code").textContent);
  $("copy-link").onclick = ({ target }) => copy(target, $("link").value);
  $("link").onfocus = ({ target }) => target.select();
  editor.addEventListener("read", showState);

  return (log) => {
    $("no-log").hidden = true;
    for (const button of document.querySelectorAll(".save-log")) {
      button.hidden = false;
      button.onclick = () => download("game.jsonl", log);
    }
  };
}

function download(name, text) {
  // A browser adds .txt to the name of a file that it is told is text.
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function copy(button, text) {
  button.dataset.label ??= button.textContent;
  try {
    await navigator.clipboard.writeText(text);
    button.textContent = "Copied";
  } catch {
    button.textContent = "Select it to copy"; // The clipboard needs https, and permission.
  }
  setTimeout(() => (button.textContent = button.dataset.label), 2000);
}

// The Simulate tab. It has a second Python, so that it holds nothing up and can be ended at once.
import { $, element, offerPlayers, options } from "./dom.js";
import { Python } from "./python.js";

export function setUpSimulate(editor, presets) {
  let python, origin, total;
  let simulated; // The TOML that the figures are of.

  function showProgress(text, { running, share } = {}) {
    $("simulate-status").textContent = text;
    $("run").hidden = running;
    $("halt").hidden = $("simulate-progress").hidden = !running;
    if (share === undefined) $("simulate-progress").removeAttribute("value");
    else $("simulate-progress").value = share;
  }

  function halt(text) {
    python?.end();
    python = null;
    showProgress(text);
  }

  const listeners = {
    onLoad() {},
    onProgress: (done) => showProgress(`${done} of ${total} games`, { running: true, share: done / total }),
    onFailure: (reason) => halt(`The simulation could not run: ${reason}`),
  };

  async function run() {
    const { toml, problem } = await editor.settled();
    if (problem) return;
    const [players, games] = ["simulate-players", "games"].map((id) => Number($(id).value));
    const request = { toml, players, games, preset: $("beside").value, one_is_quicker: $("skill").value === "quicker" };
    total = 2 * games;
    showProgress("Starting…", { running: true });
    python ??= new Python(listeners);
    try {
      showFigures(await python.ask("compare", request), `${games} games each, with ${players} players`);
      simulated = toml;
      showProgress("");
      showState();
    } catch (refusal) {
      showProgress(`These rules stopped the simulation: ${refusal.message}`);
    }
  }

  function showState() {
    const { problem, most_players: most, toml } = editor.reading;
    if (most) offerPlayers($("simulate-players"), most);
    if (origin !== editor.draft.origin) $("beside").value = origin = editor.draft.origin;
    $("run").disabled = Boolean(problem);
    $("figures").classList.toggle("stale", simulated !== toml);
    $("figures-outdated").hidden = simulated === undefined || simulated === toml;
  }

  $("beside").append(...options(Object.entries(presets)));
  $("simulate-tab").addEventListener("click", () => (python ??= new Python(listeners)));
  $("run").onclick = run;
  $("halt").onclick = () => halt("Stopped.");
  editor.addEventListener("read", showState);
}

function showFigures({ names, sections, notes }, caption) {
  const heading = (role, name) => element("th", { scope: "col" }, role, element("small", {}, name));
  const heads = [element("td", {}, caption), heading("Your rules", names[0]), heading("The preset", names[1])];
  const row = ([label, ...cells]) => element("tr", {}, element("th", { scope: "row" }, label), ...cells.map(figure));
  const bodies = Object.entries(sections).map(([title, rows]) => {
    const head = element("tr", {}, element("th", { scope: "rowgroup", colSpan: 3 }, title));
    return element("tbody", {}, head, ...rows.map(row));
  });
  $("figures").replaceChildren(
    ...notes.map((note) => element("p", { className: "caution" }, note)),
    element("table", { className: "figures" }, element("thead", {}, element("tr", {}, ...heads)), ...bodies),
  );
}

function figure(cell) {
  const { text = "–", aside, share = 0 } = cell ?? {};
  const made = element("td", {}, text, aside && element("small", {}, aside));
  made.style.setProperty("--share", `${share * 100}%`);
  return made;
}

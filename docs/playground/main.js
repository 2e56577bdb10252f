// Starts Python, and joins the tabs to the rules being edited.
import { $, element, options } from "./dom.js";
import { Editor } from "./editor.js";
import { fromLink, save, saved } from "./keeping.js";
import { setUpPlay } from "./play.js";
import { Python } from "./python.js";
import { setUpSimulate } from "./simulate.js";
import { setUpTakeAway } from "./takeaway.js";

function showLoading(share) {
  $("loading-progress").value = share;
  $("loading-status").textContent = share < 0.97 ? "Downloading Python, about 7 MB…" : "Starting Python…";
}

// The workbench stays as it is, so that the TOML can still be copied.
function showFailure(reason) {
  $("loading").hidden = true;
  $("failure").hidden = false;
  $("failure-to-load").hidden = !$("workbench").hidden;
  $("failure-later").hidden = $("workbench").hidden;
  $("failure-reason").textContent = reason;
  $("failure").scrollIntoView({ block: "nearest" });
}

function setUpTabs() {
  const tabs = [...document.querySelectorAll("#workbench [role=tab]")];
  for (const [at, tab] of tabs.entries()) {
    tab.onclick = () => {
      for (const each of tabs) {
        each.ariaSelected = each === tab;
        each.tabIndex = each === tab ? 0 : -1;
        $(each.getAttribute("aria-controls")).hidden = each !== tab;
      }
      // The tabs stay in sight down a long form, so the new panel's top may not be.
      if ($("start").getBoundingClientRect().top < 0) $("workbench").scrollIntoView();
    };
    tab.onkeydown = ({ key }) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
      const next = step && tabs.at((at + step) % tabs.length);
      next?.focus();
      next?.click();
    };
  }
}

// The menu names a start only while the rules are still exactly that.
function setUpStarts(editor, groups) {
  const starts = Object.values(groups).flat();
  const group = ([label, entries]) =>
    element("optgroup", { label }, ...options(entries.map((each) => [starts.indexOf(each), each.title])));
  $("start").append(...Object.entries(groups).map(group));
  $("start").onchange = ({ target }) => editor.open(starts[target.value].toml, { edit: true });
  editor.addEventListener("read", () => {
    const fits = (start) => start?.toml === editor.draft.toml;
    const start = [starts[$("start").value], ...starts].find(fits);
    $("start").value = start ? starts.indexOf(start) : "";
    $("about").textContent = start?.about ?? "";
  });
}

async function openLink(python, editor, presets) {
  try {
    const link = await fromLink(python, presets);
    if (link) editor.open(link.toml, { origin: link.origin, edit: false });
    $("link-notice").replaceChildren();
  } catch (refusal) {
    $("link-notice").textContent = `That link could not be opened: ${refusal.message}. Your rules are as they were.`;
  }
}

$("retry").onclick = () => location.reload();
showLoading(0);
const python = new Python({ onLoad: showLoading, onFailure: showFailure });
const { schema, presets, groups } = await python.ask("starts");
const { toml, form } = await python.ask("read", { toml: groups.Presets[0].toml });

const editor = new Editor(python, schema, saved() ?? { toml, form });
editor.addEventListener("edit", () => {
  save(editor.draft);
  $("link-notice").replaceChildren();
});
setUpTabs();
setUpStarts(editor, groups);
setUpPlay(python, editor, setUpTakeAway(python, editor));
setUpSimulate(editor, presets);
await editor.settled();
await openLink(python, editor, presets);
addEventListener("hashchange", () => openLink(python, editor, presets));
await editor.settled();
$("loading").hidden = true;
$("workbench").hidden = false;

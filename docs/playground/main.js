// Starts Python, and joins the tabs to the rules being edited.
import { $, element, ignoreDoubleClicks, options } from "./dom.js";
import { Editor } from "./editor.js";
import { setUpHouseRules } from "./house_rules.js";
import { fromLink, latest, shelved } from "./keeping.js";
import { setUpPlay } from "./play.js";
import { Python } from "./python.js";
import { setUpSimulate } from "./simulate.js";
import { setUpTakeAway } from "./takeaway.js";
import { setUpWatch } from "./watch.js";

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
  let starts;
  function fill() {
    const own = shelved().filter(({ toml }) => toml !== editor.draft.toml);
    const listed = { "Your earlier rules": own.map((draft) => ({ ...draft, title: titleOf(draft) })), ...groups };
    starts = Object.values(listed).flat();
    const group = ([label, entries]) =>
      entries.length ? element("optgroup", { label }, ...options(entries.map((each) => [starts.indexOf(each), each.title]))) : "";
    const current = starts.find(({ toml }) => toml === editor.draft.toml);
    const unlisted = element("option", { value: "", hidden: true }, editor.draft.own ? "Your own rules" : "Rules from a link");
    $("start").replaceChildren(unlisted, ...Object.entries(listed).map(group));
    $("start").value = current ? starts.indexOf(current) : "";
    $("about").textContent = current?.about ?? "";
  }
  $("start").onchange = ({ target }) => {
    const { title, about, ...draft } = starts[target.value];
    editor.open(draft, { chosen: true });
  };
  editor.addEventListener("read", fill);
}

// Several drafts may have one name, so the last setting of each is shown too.
const titleOf = ({ name, toml }) => `${name ?? "Rules"} (${toml.trim().split("\n").findLast((line) => line.includes("="))?.trim().slice(0, 40) ?? "empty"})`;

async function openLink(python, editor, presets) {
  const say = (text, className) => Object.assign($("link-notice"), { textContent: text, className });
  try {
    const link = await fromLink(python, presets);
    if (!link) return say("", "");
    const kept = editor.draft.own && editor.draft.toml !== link.toml;
    const { play, notice = "", ...draft } = link;
    await editor.open(draft, { chosen: false });
    if (play) $("play-tab").click();
    const yours = kept ? "These rules are from a link. Your own are kept in the “Start from” menu." : "";
    say(`${yours} ${notice}`.trim(), "caution");
  } catch (refusal) {
    say(`That link could not be opened: ${refusal.message}. Your rules are as they were.`, "fault");
  }
}

$("retry").onclick = () => location.reload();
showLoading(0);
const python = new Python({ onLoad: showLoading, onFailure: showFailure });
const { schema, presets, groups, house_rules: houseRules } = await python.ask("starts");
const { toml, form } = await python.ask("read", { toml: groups.Games[0].toml });

const editor = new Editor(python, schema, latest() ? { own: true, typed: true, ...latest() } : { toml, form, own: false });
editor.addEventListener("edit", () => $("link-notice").replaceChildren());
ignoreDoubleClicks($("workbench"));
setUpTabs();
setUpStarts(editor, groups);
setUpHouseRules(editor, houseRules);
const wantingLogs = [setUpTakeAway(python, editor), setUpWatch(python)];
setUpPlay(python, editor, (log) => wantingLogs.forEach((give) => give(log)));
setUpSimulate(editor, presets);
await editor.settled();
await openLink(python, editor, presets);
addEventListener("hashchange", () => openLink(python, editor, presets));
await editor.settled();
$("loading").hidden = true;
$("workbench").hidden = false;

// The Play tab. Python runs the game, and says when it next needs to be woken.
import { $, offerPlayers } from "./dom.js";
import { showSheet } from "./editor.js";
import { Table } from "./packed/table.js";

export function setUpPlay(python, editor, onLog) {
  const table = new Table($("table"), (message) => ask("act", { message }));
  let dealt; // The reading of the rules in play, or null between games.
  let paused = false;
  let alarm;

  async function ask(job, request) {
    const reply = await python.ask(job, request);
    if (!("table" in reply)) return;
    clearTimeout(alarm);
    if (typeof reply.wait === "number") {
      alarm = setTimeout(ask, Math.min(reply.wait, 60) * 1000, "advance");
    }
    paused = reply.table?.paused;
    table.draw(reply.table);
    if (reply.refusal) table.refuse(reply.refusal);
    if (reply.notice) $("play-notice").textContent = reply.notice;
    if (reply.log) {
      dealt = null;
      onLog(reply.log);
    }
    $("table-cover").hidden = Boolean(reply.table) && !paused;
    showState();
  }

  async function deal() {
    const reading = await editor.settled();
    if (reading.problem) return;
    $("play-notice").replaceChildren();
    dealt = reading;
    const players = Number($("play-players").value);
    await ask("deal", { toml: reading.toml, players, bots: $("play-bots").value });
    takeSeat();
  }

  function takeSeat() {
    $("table").parentElement.scrollIntoView({ block: "nearest" });
    table.focus();
  }

  function showState() {
    const { problem, most_players: most } = editor.reading;
    const { sheet } = dealt ?? editor.reading;
    if (sheet) showSheet($("play-sheet"), sheet);
    if (most) offerPlayers($("play-players"), most);
    $("play-players").disabled = $("play-bots").disabled = Boolean(dealt);
    $("deal").hidden = Boolean(dealt);
    $("deal").disabled = Boolean(problem);
    $("begin").disabled = Boolean(problem) && !dealt;
    $("begin").textContent = dealt ? "Resume" : "Deal the cards";
    $("pause").hidden = $("stop").hidden = !dealt;
    $("pause").disabled = paused;
    $("outdated").hidden = !dealt || Boolean(problem) || dealt.toml === editor.draft.toml;
  }

  const pause = () => dealt && ask("pause");
  $("deal").onclick = deal;
  $("begin").onclick = () => (dealt ? ask("resume").then(takeSeat) : deal());
  $("pause").onclick = pause;
  $("stop").onclick = () => ask("stop");
  $("redeal").onclick = () => ask("stop").then(deal);
  // The table hears keys only while it has the focus, so the game waits when the focus goes away.
  $("play").onfocus = () => table.focus();
  $("table").addEventListener("focusout", ({ relatedTarget }) => relatedTarget === $("play") || pause());
  document.addEventListener("visibilitychange", pause);
  editor.addEventListener("read", showState);
}

// The cookbook's rules, as boxes to tick. Python says which of them the rules have, and which are locked.
import { $, element } from "./dom.js";

export function setUpHouseRules(editor, sections) {
  const answer = element("p", { role: "alert" }); // Why the last tick was refused, or what it replaced.
  let waiting = 0;

  function showState() {
    const { ticked, locked, problem } = editor.reading;
    $("house-rules").disabled = Boolean(problem);
    if (problem || waiting) return;
    for (const section of $("house-sections").children) {
      const boxes = [...section.querySelectorAll("input")];
      for (const box of boxes) {
        box.checked = ticked.includes(box.value);
        box.disabled = box.value in locked;
        $(`why-${box.value}`).textContent = locked[box.value] ?? "";
      }
      const titles = boxes.filter((box) => box.checked).map((box) => box.nextSibling.textContent);
      section.querySelector("summary small").textContent = titles.join(" · ");
    }
  }

  async function onchange({ target: box }) {
    const say = (textContent, className) => box.closest(".field").append(Object.assign(answer, { textContent, className }));
    answer.remove();
    waiting++;
    try {
      await editor.tick(box.value, box.checked);
      if (editor.reading.notice) say(editor.reading.notice, "caution");
    } catch ({ message }) {
      say(editor.inOwnWords(message), "mistake");
    }
    waiting--;
    showState();
  }

  const field = ({ anchor, title, about }) => {
    const box = element("input", { type: "checkbox", value: anchor, onchange });
    const label = element("label", { className: "tick" }, box, element("b", {}, title));
    const why = element("small", { className: "why-locked", id: `why-${anchor}` });
    box.setAttribute("aria-describedby", why.id);
    return element("div", { className: "field checkbox" }, label, element("small", {}, about.replaceAll("`", "")), why);
  };
  const section = ([title, rules]) =>
    element("details", {}, element("summary", {}, title, element("small")), ...rules.map(field));
  $("house-sections").append(...Object.entries(sections).map(section));
  editor.addEventListener("read", () => {
    answer.remove();
    showState();
  });
}

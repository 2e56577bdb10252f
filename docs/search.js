// Puts the API entry or the heading with exactly the name that was typed above the other results.
// The theme's search ignores case and matches prefixes, so by itself it ranks GameWon above Game,
// and "Snapshots" above Snap. Zensical has a search of its own, which this leaves alone.
(() => {
  const input = document.querySelector("input[data-md-component=search-query]");
  const results = document.querySelector(".md-search-result__list");
  if (!input || !results) return;

  const root = document.currentScript.src;
  const exact = document.createElement("ol");
  exact.className = results.className;
  results.before(exact);

  const parsed = html => new DOMParser().parseFromString(html, "text/html").body;

  let sections;
  async function loadSections() {
    const { docs } = await (await fetch(new URL("search/search_index.json", root))).json();
    return docs.map(({ location, title, text }) => {
      const anchor = location.split("#")[1];
      const name = anchor?.startsWith("slapkit.") ? anchor : parsed(title).textContent;
      const isApi = name.startsWith("slapkit.");
      return { location, name, text, isApi };
    });
  }

  function isCalled({ name, isApi }, query) {
    if (!isApi) return name.toLowerCase() === query.toLowerCase();
    // A member needs its class, as in Game.slap, since dozens of classes have a `seat`.
    const isMember = /\.[A-Z]\w*\./.test(name);
    // A capital is taken as meant, so that "Snap" finds the game and not `presets.snap`.
    const spelt = query === query.toLowerCase() ? name.toLowerCase() : name;
    return spelt.endsWith(`.${query}`) && (!isMember || query.includes("."));
  }

  function result({ location, name, text }) {
    const item = document.createElement("li");
    item.className = "md-search-result__item";
    // Enter follows the link with the highest score.
    item.innerHTML = `<a class="md-search-result__link" tabindex="-1">
      <article class="md-search-result__article md-typeset" data-md-score="1e99">
        <div class="md-search-result__icon md-icon"></div><h1></h1><p></p>
      </article></a>`;
    item.querySelector("a").href = new URL(location, root);
    item.querySelector("h1").textContent = name;
    item.querySelector("p").textContent = parsed(text).querySelector("p")?.textContent ?? "";
    return item;
  }

  async function update() {
    const all = await (sections ??= loadSections());
    const query = input.value.trim().replace(/^slapkit\.|\(\)$/g, "");
    const found = all.filter(section => isCalled(section, query));
    found.sort((a, b) => b.isApi - a.isApi || a.name.length - b.name.length || b.name.endsWith(query) - a.name.endsWith(query));
    exact.replaceChildren(...found.map(result));
  }

  // On a phone, the page cannot scroll properly until the search has finished closing. So jump then.
  results.parentElement.addEventListener("click", async ({ target }) => {
    const link = target.closest("a");
    if (link?.pathname !== location.pathname) return;
    const toggle = document.querySelector("[data-md-toggle=search]");
    if (toggle.checked) toggle.click();
    const closing = () => input.closest(".md-search").getAnimations({ subtree: true }).length;
    do await new Promise(requestAnimationFrame);
    while (!toggle.checked && (closing() || document.body.hasAttribute("data-md-scrolllock")));
    (document.getElementById(decodeURIComponent(link.hash.slice(1))) ?? document.body).scrollIntoView();
  });

  input.addEventListener("input", update);
  input.addEventListener("focus", update);
  input.form.addEventListener("reset", () => exact.replaceChildren());
})();

// Where a draft is kept: in this browser between visits, and in links.
// A link's rules follow the #, so they are never sent to a server.

const KEY = "slapkit playground";

// Storage may be switched off or full, and the playground works without it.
export function save(draft) {
  try {
    localStorage.setItem(KEY, JSON.stringify(draft));
    // The address would bring back the link's rules, in place of these.
    if (linked().has("rules")) history.replaceState(null, "", location.pathname);
  } catch {}
}

export function saved() {
  try {
    return JSON.parse(localStorage.getItem(KEY));
  } catch {
    return null;
  }
}

export async function linkTo(python, { toml, origin }) {
  const held = new URLSearchParams({ from: origin, rules: await python.ask("encode", { toml }) });
  return new URL(`#${held}`, location).href;
}

// Return the rules in the address, if it has any. A link that cannot be read throws.
export async function fromLink(python, presets) {
  const [code, from] = ["rules", "from"].map((key) => linked().get(key));
  if (code === null) return null;
  const toml = await python.ask("decode", { code });
  return { toml, origin: Object.hasOwn(presets, from) ? from : undefined };
}

const linked = () => new URLSearchParams(location.hash.slice(1));

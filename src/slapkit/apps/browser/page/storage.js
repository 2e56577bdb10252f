// What this tab and this browser remember. If site data is blocked or full, it lasts until a reload.

function remembering(storage) {
  const attempt = (use) => {
    try {
      return use(window[storage]);
    } catch {
      return null;
    }
  };
  const unsaved = new Map();
  return {
    get: (key) => unsaved.get(key) ?? attempt((store) => store.getItem(key)) ?? undefined,
    set(key, value) {
      unsaved.set(key, value);
      attempt((store) => (store.setItem(key, value), unsaved.delete(key)));
    },
    forget(key) {
      unsaved.delete(key);
      attempt((store) => store.removeItem(key));
    },
  };
}

export const tab = remembering("sessionStorage");
export const browser = remembering("localStorage");

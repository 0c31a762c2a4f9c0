// What the browser remembers. Where it refuses storage, values last until the page is reloaded.

function store(area) {
  // Several desks may share one origin under different prefixes.
  const prefix = `desk:${location.pathname}:`;
  const memory = new Map();
  const attempt = (use) => {
    try {
      return use(window[area]);
    } catch {
      return null;
    }
  };
  return {
    get: (name) => memory.get(name) ?? attempt((kept) => JSON.parse(kept.getItem(prefix + name))),
    set(name, value) {
      memory.set(name, value);
      attempt((kept) =>
        value == null ? kept.removeItem(prefix + name) : kept.setItem(prefix + name, JSON.stringify(value)),
      );
    },
    clear() {
      memory.clear();
      attempt((kept) => Object.keys(kept).forEach((name) => name.startsWith(prefix) && kept.removeItem(name)));
    },
  };
}

/** Language and theme. */
export const preferences = store("localStorage");

/** The key and unsent drafts, which go when the tab closes. */
export const tab = store("sessionStorage");

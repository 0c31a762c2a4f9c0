// Building elements. A string only ever becomes a text node, so nothing that the desk returns can be markup.

/** `h("a.button.primary", { href, onclick, vars: { tone } }, "text", node)`. Null and false are left out. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.classList.add(...classes);
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (value == null || value === false) continue;
    if (name === "vars") setVars(element, value);
    else if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, ...rest);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return element;
}

/** As `h`, for drawings. */
export function svg(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  if (classes.length) element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return fill(element, ...children);
}

/** Gives the keyboard's place to an element that is not a control, when the control that had it goes away. */
export function focusOn(element, options) {
  if (element.tabIndex < 0) element.tabIndex = -1;
  element.focus(options);
}

/** Runs `task` once, when `element` first comes near the screen. */
export function whenNear(element, task) {
  const observer = new IntersectionObserver(
    (entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      observer.disconnect();
      task();
    },
    { rootMargin: "600px" },
  );
  observer.observe(element);
}

/** Sets CSS variables through the object model: the page's policy forbids `style` attributes. */
export function setVars(element, vars) {
  for (const [name, value] of Object.entries(vars)) element.style.setProperty(`--${name}`, value);
}

/** Returns a function that refills `element` only when its data has changed, so that focus and selection last. */
export function redrawn(element, draw) {
  let last;
  return (...data) => {
    const key = JSON.stringify(data, (_, value) => (typeof value === "bigint" ? `${value}` : value));
    if (key !== last) fill(element, draw(...data));
    last = key;
  };
}

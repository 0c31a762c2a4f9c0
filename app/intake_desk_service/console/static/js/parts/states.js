// Loading, empty and failed: each says what to do next.

import { fill, focusOn, h } from "../dom.js";
import { t } from "../i18n.js";
import { icon } from "./icons.js";

export const loading = () => h("p.loading", { role: "status" }, h("span.spinner"), t("loading"));

export function empty(picture, title, hint, action, heading = "h2") {
  return h("div.empty", h("span.empty-icon", icon(picture)), h(heading, title), h("p", hint), action);
}

export function failure(error, retry, heading) {
  if (error.status === undefined) reportError(error);
  if (error.status === 404) {
    const back = h("a.button", { href: "#/requests" }, t("missing.go"));
    return empty("search", t("missing.title"), t("missing.hint"), back, heading);
  }
  return empty(
    "alert",
    t("error.title"),
    error.message,
    h("button.button", { onclick: retry }, t("error.retry")),
    heading,
  );
}

export const notice = (mood, ...content) => h(`div.notice.${mood}`, icon("alert"), h("div", content));

/** A place for the errors of a button or form. `attempt` ignores a second press while the first is at work. */
export function errorSlot() {
  const element = h("div.error-slot", { role: "alert" });
  const say = (message) => fill(element, message && notice("bad", message));
  let busy = false;
  async function attempt(control, action) {
    if (busy) return;
    busy = true;
    say(null);
    // Not `disabled`, which would take the keyboard's focus away.
    control.setAttribute("aria-disabled", "true");
    try {
      await action();
    } catch (error) {
      say(error.message);
    } finally {
      busy = false;
      control.removeAttribute("aria-disabled");
    }
  }
  return { element, say, attempt };
}

/**
 * A button that makes `list` longer. `load` adds to it and resolves to whether there is yet more.
 * The keyboard moves to the first new item, where reading goes on.
 */
export function showMore(list, load, label = t("more")) {
  const errors = errorSlot();
  const button = h("button.button.more", { onclick: () => errors.attempt(button, extend) }, label);
  async function extend() {
    const before = new Set(list.children);
    const more = await load();
    const first = [...list.children].find((item) => !before.has(item)) ?? list;
    focusOn(first.matches("li") ? (first.querySelector("a") ?? first) : first, { preventScroll: true });
    button.hidden = !more;
  }
  return { element: h("div", errors.element, button), offer: (more) => (button.hidden = !more) };
}

/** Returns a function that fills `element` with what `load` resolves to. A slow, older load never wins. */
export function reloadable(element, signal, load) {
  let current = new AbortController();
  signal.addEventListener("abort", () => current.abort());
  return async function reload() {
    current.abort();
    const mine = (current = new AbortController());
    element.setAttribute("aria-busy", "true");
    const content = await load(mine.signal).catch((error) => failure(error, reload));
    if (mine.signal.aborted) return;
    element.removeAttribute("aria-busy");
    fill(element, content);
  };
}

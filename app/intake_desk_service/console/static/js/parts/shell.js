// The frame around every view: navigation, who is signed in, language and theme.

import { get, nextTime } from "../api/client.js";
import { fill, h } from "../dom.js";
import { language, t } from "../i18n.js";
import { preferences, tab } from "../storage.js";
import { coalesced, every } from "../timing.js";
import { icon } from "./icons.js";

const SECTIONS = [
  ["", "ask", "nav.ask", "requester"],
  ["approvals", "approvals", "nav.approvals"],
  ["requests", "clock", "nav.history"],
  ["schedules", "repeat", "nav.schedules"],
  ["spend", "spend", "nav.spend"],
  ["specialists", "specialists", "nav.specialists"],
];
const POLL_MS = 15000;
const MOST_COUNTED = 99;

export function shell(session, { onLanguage, onSignOut }) {
  const life = new AbortController();
  const main = h("main", { tabindex: -1 });
  const offered = SECTIONS.filter(([, , , role]) => !role || session?.has(role));
  const links = new Map(
    offered.map(([section, picture, key]) => [
      section,
      h("a", { href: `#/${section}` }, icon(picture), h("span", t(key))),
    ]),
  );
  if (session) links.get("approvals").append(pendingCount(life.signal));
  const bar = h(
    "header.bar",
    h("button.button.skip", { onclick: () => main.focus() }, t("nav.skip")),
    h("a.brand", { href: "#/" }, h("img", { src: new URL("../../icon.svg", import.meta.url), alt: "" }), "Intake desk"),
    session && h("nav", { "aria-label": t("nav.label") }, [...links.values()]),
    h("div.bar-tools", session && identity(session.me, onSignOut), languageButton(onLanguage), themeButton()),
  );
  return {
    elements: [bar, main],
    main,
    close: () => life.abort(),
    select(section) {
      for (const [name, link] of links) link.ariaCurrent = name === section ? "page" : null;
    },
  };
}

function pendingCount(signal) {
  const badge = h("span.count");
  async function count() {
    const page = await get("approvals", { status: "pending", limit: MOST_COUNTED }, signal).catch(nextTime);
    if (!page) return fill(badge, "?", h("span.unseen", ` ${t("nav.pending_unknown")}`));
    const shown = `${page.items.length}${page.next_cursor ? "+" : ""}`;
    fill(badge, page.items.length > 0 && [shown, h("span.unseen", ` ${t("nav.pending")}`)]);
  }
  count();
  every(POLL_MS, signal, count);
  addEventListener("desk:approvals", coalesced(100, count), { signal });
  return badge;
}

function identity(me, onSignOut) {
  if (me.auth === "none") return null;
  const leave = { onclick: onSignOut, title: t("sign_in.out"), "aria-label": t("sign_in.out") };
  return [
    h("span.who", { title: [me.id, me.team, ...me.roles].filter(Boolean).join(" · ") }, me.id),
    tab.get("key") && h("button.button.quiet.square", leave, icon("leave")),
  ];
}

function languageButton(onLanguage) {
  const [other, name] = language() === "es" ? ["en", "English"] : ["es", "Español"];
  function onclick() {
    preferences.set("language", other);
    onLanguage();
  }
  return h("button.button.quiet", { id: "language", lang: other, onclick }, name);
}

function themeButton() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const systemTheme = () => (system.matches ? "dark" : "light");
  const other = () => ((preferences.get("theme") ?? systemTheme()) === "dark" ? "light" : "dark");
  const button = h("button.button.quiet.square", { onclick: toggle });
  function draw() {
    document.documentElement.dataset.theme = preferences.get("theme") ?? "";
    button.title = button.ariaLabel = t(`theme.${other()}`);
    fill(button, icon(other() === "dark" ? "moon" : "sun"));
  }
  function toggle() {
    // Choosing what the system has goes back to following the system.
    preferences.set("theme", other() === systemTheme() ? null : other());
    draw();
  }
  system.onchange = draw;
  draw();
  return button;
}

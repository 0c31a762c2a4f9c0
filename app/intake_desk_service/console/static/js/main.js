// Start-up, signing in, and showing the view that the address names.

import { fill, focusOn, h } from "./dom.js";
import { language, t } from "./i18n.js";
import { shell } from "./parts/shell.js";
import { empty, failure, loading } from "./parts/states.js";
import { currentRoute } from "./route.js";
import { openSession } from "./session.js";
import { tab } from "./storage.js";
import { approvalsView } from "./views/approvals.js";
import { askView } from "./views/ask.js";
import { conversationView } from "./views/conversation.js";
import { historyView } from "./views/history.js";
import { schedulesView } from "./views/schedules.js";
import { signInView } from "./views/sign-in.js";
import { specialistsView } from "./views/specialists.js";
import { spendView } from "./views/spend.js";

/**
 * A view takes `{ session, route, signal }` and resolves to its element. The signal ends when it is left.
 * It may mark the field to type in with `data-first`, and the element to scroll to with `data-place`.
 */
const VIEWS = new Map([
  ["", askView],
  ["requests", (context) => (context.route.id ? conversationView(context) : historyView(context))],
  ["approvals", approvalsView],
  ["schedules", schedulesView],
  ["spend", spendView],
  ["specialists", specialistsView],
]);

let session = null;
let frame = null;
let visit = new AbortController();

function nowhereView() {
  return empty("search", t("nowhere.title"), t("nowhere.hint"), h("a.button", { href: "#/" }, t("ask.go")), "h1");
}

function drawFrame() {
  frame?.close();
  frame = shell(session, { onLanguage: switchLanguage, onSignOut: signOut });
  document.documentElement.lang = language();
  fill(document.body, frame.elements);
}

async function switchLanguage() {
  drawFrame();
  await show();
  document.getElementById("language").focus();
}

function signOut() {
  tab.clear();
  history.replaceState(null, "", "#/");
  restart();
}

function restart() {
  session = null;
  drawFrame();
  return show();
}

/** Someone who cannot ask has no use for the first page. */
function routeFor({ has }) {
  if (currentRoute().section === "" && !has("requester")) {
    history.replaceState(null, "", has("approver") ? "#/approvals" : "#/requests");
  }
  return currentRoute();
}

async function viewFor(signal) {
  if (!session) {
    try {
      session = await openSession(signal);
    } catch (error) {
      if (error.status !== 401) throw error;
      const refusal = tab.get("key") && error.message;
      tab.set("key", null);
      return signInView({ refusal, onKey: (key) => (tab.set("key", key), show()) });
    }
    drawFrame();
  }
  const route = routeFor(session);
  frame.select(route.section);
  fill(frame.main, loading());
  return (VIEWS.get(route.section) ?? nowhereView)({ session, route, signal });
}

async function show({ navigated = false } = {}) {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const view = await viewFor(signal).catch((error) => failure(error, () => show(), "h1"));
  if (signal.aborted) return;
  fill(frame.main, view);
  const heading = view.querySelector("h1");
  document.title = `${view.dataset.title ?? heading.textContent} · Intake desk`;
  const place = view.querySelector("[data-place]");
  // On a phone, focus in a field would cover the page with the keyboard.
  const field = matchMedia("(pointer: fine)").matches ? view.querySelector("[data-first]") : null;
  const focused = field ?? place ?? (navigated ? heading : null);
  if (focused) focusOn(focused, { preventScroll: true });
  if (place) place.scrollIntoView({ block: place.dataset.place });
  else if (navigated) scrollTo(0, 0);
}

// Views load after the browser would have scrolled, so they restore their own place.
history.scrollRestoration = "manual";
addEventListener("hashchange", () => show({ navigated: true }));
addEventListener("desk:unauthorized", () => session && restart());
drawFrame();
fill(frame.main, loading());
show();

// Past requests. The API filters by status; the other filters are applied here, a bounded number of pages at a time.

import { get } from "../api/client.js";
import { fill, h } from "../dom.js";
import { duration, spentUsd, tokensInWords } from "../format.js";
import { named, t } from "../i18n.js";
import { field, form, select, valuesOf } from "../parts/fields.js";
import { pageHead, specialistTag, standing, statusBadge, time } from "../parts/labels.js";
import { empty, errorSlot, reloadable } from "../parts/states.js";
import { keepInAddress, requestLink } from "../route.js";
import { coalesced } from "../timing.js";

const STATUSES = ["queued", "running", "awaiting_approval", "completed", "failed", "cancelled"];
const ROWS = 30;
const SEARCH_PAGE = 200;
const SEARCH_PAGES = 5;
const TYPING_MS = 250;

const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

export async function historyView({ session, route: { query }, signal }) {
  const body = h("div");
  const reload = reloadable(body, signal, (shown) => results(session, valuesOf(filters), shown));
  const apply = coalesced(TYPING_MS, () => {
    if (signal.aborted) return;
    keepInAddress(valuesOf(filters));
    reload();
  });
  const all = ["", t("history.all")];
  const filters = form(
    ".filters",
    apply,
    { role: "search", oninput: apply },
    field(
      t("history.search"),
      h("input", { type: "search", name: "q", value: query.q, placeholder: t("history.search_hint") }),
    ),
    field(
      t("history.status"),
      select("status", [all, ...STATUSES.map((each) => [each, named("status", each)])], query.status),
    ),
    field(
      t("specialist"),
      select("specialist", [all, ...session.specialists.map(({ name }) => [name, name])], query.specialist),
    ),
    field(t("history.from"), h("input", { type: "date", name: "from", value: query.from })),
    field(t("history.to"), h("input", { type: "date", name: "to", value: query.to })),
  );
  await reload();
  return h(
    "div.page",
    pageHead(t("nav.history"), t(session.has("auditor") ? "history.lead_all" : "history.lead")),
    filters,
    body,
  );
}

async function results(session, { status, q, specialist, from, to }, signal) {
  const words = folded(q).split(/\s+/).filter(Boolean);
  const since = from ? new Date(`${from}T00:00`) : -Infinity;
  const until = to ? new Date(`${to}T24:00`) : Infinity;
  const searching = Boolean(words.length || specialist || from || to);
  function matches(request) {
    const text = folded([request.text, request.answer, request.caller, request.id].join(" "));
    const at = new Date(request.created_at);
    const delegated = !specialist || request.delegations.some((each) => each.specialist === specialist);
    return delegated && at >= since && at < until && words.every((word) => text.includes(word));
  }

  const list = h("ul.card.history");
  const count = h("p.footnote", { role: "status" });
  const errors = errorSlot();
  const more = h(
    "button.button.more",
    { onclick: () => errors.attempt(more, load) },
    t(searching ? "history.older" : "more"),
  );
  let cursor = null;
  let seen = 0;
  async function load() {
    const wanted = list.children.length + ROWS;
    for (let pages = 0; pages < SEARCH_PAGES && list.children.length < wanted; pages++) {
      const page = await get("requests", { status, cursor, limit: searching ? SEARCH_PAGE : ROWS }, signal);
      list.append(...page.items.filter(matches).map((request) => row(session, request)));
      seen += page.items.length;
      cursor = new Date(page.items.at(-1)?.created_at) < since ? null : page.next_cursor;
      if (!cursor) break;
    }
    more.hidden = !cursor;
    fill(count, searching && cursor && t("history.searched", { n: list.children.length, seen }));
  }
  await load();
  if (list.children.length || cursor) return [list, count, errors.element, more];
  if (searching || status)
    return empty(
      "search",
      t("history.no_match"),
      t("history.no_match_hint"),
      h("a.button", { href: "#/requests" }, t("history.clear")),
    );
  return empty("clock", t("history.none"), t("history.none_hint"), h("a.button.primary", { href: "#/" }, t("ask.go")));
}

function row(session, request) {
  const specialists = [...new Set(request.delegations.map((each) => each.specialist))];
  const took = request.finished_at && duration(Date.parse(request.finished_at) - Date.parse(request.created_at));
  return h(
    "li",
    h(
      "div.history-what",
      h("a", { href: requestLink(request.id) }, request.text.slice(0, 300)),
      h(
        "p.history-meta",
        time(request.created_at),
        h("span", request.caller),
        took && h("span", took),
        specialists.map((name) => specialistTag(session, name)),
      ),
    ),
    statusBadge(standing(request)),
    h("p.history-cost", h("span", spentUsd(request.cost.total)), h("span.muted", tokensInWords(request.cost.total))),
  );
}

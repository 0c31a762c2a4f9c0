// Past requests, searched by the desk.

import { get } from "../api/client.js";
import { h } from "../dom.js";
import { duration, opening, spentUsd, tokensInWords } from "../format.js";
import { named, t } from "../i18n.js";
import { field, form, select, valuesOf } from "../parts/fields.js";
import { pageHead, specialistTag, time } from "../parts/labels.js";
import { effectBadges, outcomeBadge } from "../parts/outcome.js";
import { empty, reloadable, showMore } from "../parts/states.js";
import { keepInAddress, requestLink } from "../route.js";
import { coalesced } from "../timing.js";

const OUTCOMES = ["answered", "partial", "needs_input", "declined"];
const STATUSES = [...OUTCOMES, "awaiting_approval", "running", "queued", "failed", "cancelled"];
const EFFECTS = ["done", "waiting", "rejected", "refused", "expired", "cancelled", "uncertain"];
const ROWS = 30;
const MOST_ROWS = 1000;
const QUERY_CHARS = 200;
const TYPING_MS = 250;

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
      h("input", {
        type: "search",
        name: "q",
        maxlength: QUERY_CHARS,
        value: query.q,
        placeholder: t("history.search_hint"),
      }),
    ),
    field(
      t("history.status"),
      select("status", [all, ...STATUSES.map((each) => [each, named("status", each)])], query.status),
    ),
    field(
      t("effects.label"),
      select("effect", [all, ...EFFECTS.map((each) => [each, t(`history.${each}`)])], query.effect),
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

async function results(session, filters, signal) {
  const { status, from, to, ...others } = filters;
  const query = {
    ...others,
    [OUTCOMES.includes(status) ? "outcome" : "status"]: status,
    from: instant(from, "00:00"),
    to: instant(to, "24:00"),
  };
  // Back comes to the row that was opened, however far down the list it was.
  const left = history.state ?? { rows: ROWS };
  const list = h("ul.card.history");
  const remember = (id) => history.replaceState({ id, rows: Math.min(list.children.length, MOST_ROWS) }, "");
  let cursor = null;
  async function load(limit) {
    const page = await get("requests", { ...query, cursor, limit }, signal);
    const link = ({ id }) => ({
      href: requestLink(id),
      onclick: () => remember(id),
      "data-place": id === left.id && "center",
    });
    list.append(...page.items.map((request) => row(session, request, link(request))));
    return (cursor = page.next_cursor);
  }
  const more = showMore(list, () => load(ROWS));
  more.offer(await load(Math.max(left.rows, ROWS)));
  if (list.children.length) return [list, more.element];
  if (Object.values(filters).some(Boolean))
    return empty(
      "search",
      t("history.no_match"),
      t("history.no_match_hint"),
      h("a.button", { href: "#/requests" }, t("history.clear")),
    );
  const ask = session.has("requester") && h("a.button.primary", { href: "#/" }, t("ask.go"));
  return empty("clock", t("history.none"), t("history.none_hint"), ask);
}

/** A time of day on the reader's date. Null for none, and for a year that is still being typed. */
const instant = (date, clock) => (/^[1-9]\d{3}-/.test(date) ? new Date(`${date}T${clock}`).toISOString() : null);

function row(session, request, link) {
  const specialists = [...new Set(request.delegations.map((each) => each.specialist))];
  const took = request.finished_at && duration(Date.parse(request.finished_at) - Date.parse(request.created_at));
  return h(
    "li",
    h(
      "div.history-what",
      h("a", link, opening(request.text, 200)),
      h(
        "p.history-meta",
        time(request.created_at),
        h("span", request.caller),
        took && h("span", took),
        specialists.map((name) => specialistTag(session, name)),
      ),
    ),
    h("p.badges", outcomeBadge(request), effectBadges(request.effects)),
    h("p.history-cost", h("span", spentUsd(request.cost.total)), h("span.muted", tokensInWords(request.cost.total))),
  );
}

// The approvals inbox, and those that are closed.

import { download, get, nextTime } from "../api/client.js";
import { fill, h } from "../dom.js";
import { t } from "../i18n.js";
import { approvalCard } from "../parts/approval.js";
import { segmented } from "../parts/fields.js";
import { icon } from "../parts/icons.js";
import { pageHead } from "../parts/labels.js";
import { empty, errorSlot, reloadable } from "../parts/states.js";
import { keepInAddress } from "../route.js";
import { every } from "../timing.js";

const STATUSES = ["pending", "decided", "expired", "cancelled"];
const POLL_MS = 4000;
const INBOX_PAGE = 200;
const CLOSED_PAGE = 20;

export async function approvalsView({ session, route, signal }) {
  const head = (...actions) => pageHead(t("nav.approvals"), t("approvals.lead"), ...actions);
  if (route.id) {
    const card = approvalCard(session, await get(`approvals/${encodeURIComponent(route.id)}`, {}, signal));
    every(POLL_MS, signal, () => card.isPending() && card.refresh());
    return h("div.page.narrow", head(), card.element);
  }
  let status = STATUSES.includes(route.query.status) ? route.query.status : "pending";
  const body = h("div");
  const errors = errorSlot();
  const reload = reloadable(body, signal, (shown) =>
    status === "pending" ? inbox(session, shown) : closed(session, status, shown),
  );
  const tabs = segmented(
    "status",
    t("history.status"),
    STATUSES.map((each) => [each, t(`approvals.${each}`)]),
    status,
  );
  tabs.addEventListener("change", (event) => {
    status = event.target.value;
    keepInAddress({ status });
    reload();
  });
  const save = () =>
    errors.attempt(csv, () => download("approvals", { status, format: "csv" }, `approvals-${status}.csv`));
  const csv = h("button.button.terse", { onclick: save }, icon("download"), h("span", t("csv")));
  await reload();
  return h("div.page.narrow", head(csv), tabs, errors.element, body);
}

/** New cards go at the end and closed ones stay, so that another payment never slides under the pointer. */
async function inbox(session, signal) {
  const list = h("div.stack");
  const rest = h("div");
  const cards = new Map();
  async function poll() {
    const page = await get("approvals", { status: "pending", limit: INBOX_PAGE }, signal);
    const pending = new Set(page.items.map((approval) => approval.id));
    const gone = [...cards].filter(([id, card]) => card.isPending() && !pending.has(id));
    if (gone.length || page.items.some((approval) => !cards.has(approval.id)))
      dispatchEvent(new Event("desk:approvals"));
    for (const approval of page.items.toReversed()) {
      if (!cards.has(approval.id)) {
        cards.set(approval.id, approvalCard(session, approval));
        list.append(cards.get(approval.id).element);
      }
      cards.get(approval.id).update(approval);
    }
    if (cards.size) fill(rest, page.next_cursor && h("p.footnote", t("approvals.more_waiting", { n: INBOX_PAGE })));
    if (!page.next_cursor) await Promise.all(gone.map(([, card]) => card.refresh()));
  }
  fill(
    rest,
    empty("approvals", t("approvals.none"), t("approvals.none_hint"), h("a.button", { href: "#/" }, t("ask.go"))),
  );
  await poll();
  every(POLL_MS, signal, () => poll().catch(nextTime));
  return [list, rest];
}

async function closed(session, status, signal) {
  const list = h("div.stack");
  const errors = errorSlot();
  const more = h("button.button.more", { onclick: () => errors.attempt(more, load) }, t("more"));
  let cursor = null;
  async function load() {
    const page = await get("approvals", { status, limit: CLOSED_PAGE, cursor }, signal);
    list.append(...page.items.map((approval) => approvalCard(session, approval).element));
    cursor = page.next_cursor;
    more.hidden = !cursor;
  }
  await load();
  return list.children.length
    ? [list, errors.element, more]
    : empty("approvals", t("approvals.none_closed"), t("approvals.none_closed_hint"));
}

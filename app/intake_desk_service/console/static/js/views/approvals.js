// The approvals inbox, and those that are closed.

import { download, get, remembered } from "../api/client.js";
import { approvalCard } from "../approval/card.js";
import { inbox } from "../approval/inbox.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { segmented } from "../parts/fields.js";
import { icon } from "../parts/icons.js";
import { pageHead } from "../parts/labels.js";
import { empty, errorSlot, reloadable, showMore } from "../parts/states.js";
import { keepInAddress } from "../route.js";
import { every } from "../timing.js";

const STATUSES = ["pending", "decided", "expired", "cancelled"];
const POLL_MS = 4000;
const CLOSED_PAGE = 20;

const head = (...actions) => pageHead(t("nav.approvals"), t("approvals.lead"), ...actions);

export async function approvalsView({ session, route, signal }) {
  if (route.id) return single(session, route.id, signal);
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
    errors.attempt(csv, () => download("approvals", { status, format: "csv", excel: true }, `approvals-${status}.csv`));
  const csv = h("button.button.terse", { onclick: save }, icon("download"), h("span", t("csv")));
  await reload();
  return h("div.page.medium", head(csv), tabs, errors.element, body);
}

async function single(session, id, signal) {
  let approval;
  try {
    approval = await get(`approvals/${encodeURIComponent(id)}`, {}, signal);
  } catch (error) {
    if (error.status !== 404) throw error;
    // The desk does not say whether one exists that this person may not see.
    const back = h("a.button", { href: "#/approvals" }, t("nav.approvals"));
    return empty("approvals", t("approvals.not_yours"), t("approvals.not_yours_hint"), back, "h1");
  }
  const card = approvalCard(session, approval, { signal });
  every(POLL_MS, signal, () => card.mayChange() && card.refresh());
  return h("div.page.medium", head(), card.element);
}

async function closed(session, status, signal) {
  const list = h("div.stack");
  const read = remembered();
  let cursor = null;
  async function load() {
    const page = await get("approvals", { status, limit: CLOSED_PAGE, cursor }, signal);
    list.append(...page.items.map((approval) => approvalCard(session, approval, { signal, read }).element));
    return (cursor = page.next_cursor);
  }
  const more = showMore(list, load);
  more.offer(await load());
  return list.children.length
    ? [list, more.element]
    : empty("approvals", t("approvals.none_closed"), t("approvals.none_closed_hint"));
}

// One approval: who asked, exactly what will run, and the decision.

import { get, nextTime, post } from "../api/client.js";
import { pretty } from "../api/json.js";
import { fill, h, redrawn } from "../dom.js";
import { micros, relative, unmasked } from "../format.js";
import { t } from "../i18n.js";
import { requestLink } from "../route.js";
import { field, form } from "./fields.js";
import { attachments } from "./files.js";
import { icon } from "./icons.js";
import { facts, riskBadge, statusBadge, time } from "./labels.js";
import { errorSlot, notice } from "./states.js";

const REASON_CHARS = 2000;
const UNCERTAIN_CHOICES = ["mark_done", "retry", "abandon"];

const person = (id, via) => (via ? t("approval.via", { id, via }) : id);

/** `update` takes a newer copy. The controls are drawn once, so that a refresh never wipes a half-written reason. */
export function approvalCard(session, first, { linked = true } = {}) {
  const path = `approvals/${encodeURIComponent(first.id)}`;
  const errors = errorSlot();
  const badge = h("span", { role: "status", tabindex: -1 });
  const details = h("div");
  const controls = h("div.decision");
  const link =
    linked && h("a.approval-link", { href: requestLink(first.request_id) }, t("approval.see_request"), icon("chevron"));
  const element = h(
    "article.card.approval",
    h("div.approval-top", badge, riskBadge(first.risk), link),
    first.amount_micros !== null && h("p.amount", micros(first.amount_micros), " ", h("span", first.currency)),
    h("h2", unmasked(first.summary)),
    h("div.approval-body", exactAction(first), details),
    linked && attachments(first.attachments),
    controls,
    errors.element,
  );
  const drawDetails = redrawn(details, particulars);
  let status = null;

  function update(approval) {
    // An approval closes once, so a copy that was fetched before the decision must not reopen it.
    if (status && status !== "pending") return;
    drawDetails(approval, relative(approval.expires_at));
    if (approval.status === status) return;
    const hadFocus = controls.contains(document.activeElement);
    status = element.dataset.status = approval.status;
    fill(badge, statusBadge(approval.decision ?? status));
    fill(controls, status === "pending" && choices(session, approval, decide));
    if (hadFocus) badge.focus();
  }

  const refresh = () => get(path).then(update, nextTime);

  function decide(button, decision, reason = null) {
    return errors.attempt(button, async () => {
      try {
        update(await post(path, { decision, reason }));
      } catch (error) {
        await refresh();
        throw error;
      } finally {
        dispatchEvent(new Event("desk:approvals"));
      }
    });
  }

  update(first);
  return { element, update, refresh, isPending: () => status === "pending" };
}

function exactAction({ specialist, tool, arguments: given }) {
  const line = ([name, value]) => h("div", h("dt", unmasked(name)), h("dd", unmasked(pretty(value))));
  return h(
    "div.action",
    h("p.action-name", h("span.muted", t("approval.action")), h("code", `${specialist}.${tool}`)),
    h("dl", Object.entries(given).map(line)),
  );
}

function particulars(approval, timeLeft) {
  const { status, expires_at: expires, decided_by: decider } = approval;
  return facts(
    [t("approval.asked_by"), person(approval.requested_by, approval.requested_via)],
    [t("approval.asked_at"), time(approval.created_at)],
    [t("approval.expires"), status === "pending" ? [timeLeft, "\n", h("span.muted", time(expires))] : null],
    [t("approval.expired"), status === "expired" ? time(expires) : null],
    [t("approval.decided_by"), decider && [person(decider, approval.decided_via), " · ", time(approval.decided_at)]],
    [t("approval.reason"), approval.reason],
  );
}

function choices(session, approval, decide) {
  const own = [approval.requested_by, approval.requested_via].includes(session.me.id) && !session.me.approves_own;
  const warning = approval.kind === "uncertain" && notice("warn", t("approval.uncertain"));
  if (!session.has("approver")) return [warning, h("p.muted", t("approval.not_approver"))];
  if (own) return [warning, h("p.muted", t("approval.own"))];
  return warning ? [warning, uncertainChoices(decide)] : permissionChoices(decide);
}

function permissionChoices(decide) {
  const approve = h(
    "button.button.primary",
    { onclick: () => decide(approve, "approve") },
    icon("check"),
    t("approval.approve"),
  );
  const reject = h("button.button", { onclick: () => askWhy(true) }, t("approval.reject"));
  const buttons = h("div.buttons", approve, reject);
  const reason = h("input", { required: true, pattern: ".*\\S.*", maxlength: REASON_CHARS, autocomplete: "off" });
  const confirm = h("button.button.danger", t("approval.confirm_reject"));
  const why = form(
    ".rejection",
    () => decide(confirm, "reject", reason.value.trim()),
    { hidden: true, onkeydown: (event) => event.key === "Escape" && askWhy(false) },
    field(t("approval.why"), reason),
    h(
      "div.buttons",
      confirm,
      h("button.button.quiet", { type: "button", onclick: () => askWhy(false) }, t("approval.back")),
    ),
  );
  function askWhy(asking) {
    buttons.hidden = asking;
    why.hidden = !asking;
    (asking ? reason : reject).focus();
  }
  return [buttons, why];
}

function uncertainChoices(decide) {
  const note = h("input", { maxlength: REASON_CHARS, autocomplete: "off" });
  function choice(decision) {
    const button = h(
      "button.button",
      { onclick: () => decide(button, decision, note.value.trim() || null) },
      t(`approval.${decision}`),
    );
    return h("li", button, h("p.muted", t(`approval.${decision}_hint`)));
  }
  return [field(t("approval.note"), note), h("ul.choices", UNCERTAIN_CHOICES.map(choice))];
}

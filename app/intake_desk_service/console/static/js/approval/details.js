// What an approval's card says.

import { pretty } from "../api/json.js";
import { h } from "../dom.js";
import { unmasked } from "../format.js";
import { t } from "../i18n.js";
import { withFileNames } from "../parts/files.js";
import { icon } from "../parts/icons.js";
import { facts, time } from "../parts/labels.js";
import { pays } from "../parts/outcome.js";
import { approvalLink } from "../route.js";

const WARNING_LEAD = /^\s*(?:Warning|Aviso): /;

const person = (id, via) => (via ? t("approval.via", { id, via }) : id);

/** The summary opens with the warnings, for clients that show nothing else. Here they have a place of their own. */
export function summaryOf({ summary, warnings }) {
  let rest = summary;
  for (const { message } of warnings) {
    const bare = rest.replace(WARNING_LEAD, "");
    if (bare.startsWith(message)) rest = bare.slice(message.length);
  }
  return rest.trim() || summary;
}

export function warningList(warnings) {
  if (!warnings.length) return null;
  const items = warnings.map(({ message }) => h("li", unmasked(message)));
  return h(
    "div.warnings",
    icon("warning"),
    h("div", h("strong", t("approval.warnings", { n: warnings.length })), h("ul", items)),
  );
}

export function checkList({ checks, kind, status }) {
  if (!checks.length) return kind === "permission" && status === "pending" && h("p.muted", t("approval.no_checks"));
  const item = ({ message }) => h("li", icon("check"), unmasked(message));
  return h("ul.checks", { "aria-label": t("approval.checks") }, checks.map(item));
}

export function exactAction(session, { specialist, tool, arguments: given }) {
  const shown = (value) => withFileNames(session, unmasked(pretty(value)), { exact: true });
  const line = ([name, value]) => value !== null && h("div", h("dt", unmasked(name)), h("dd", shown(value)));
  return h(
    "div.action",
    h("p.action-name", h("span.muted", t("approval.action")), h("code", `${specialist}.${tool}`)),
    h("dl", Object.entries(given).map(line)),
  );
}

export function particulars(approval, timeLeft) {
  const { status, expires_at: expires, decided_by: decider } = approval;
  return facts(
    [t("approval.asked_by"), [person(approval.requested_by, approval.requested_via), " · ", time(approval.created_at)]],
    [t("approval.edited_by"), approval.edited_by.join(", ") || null],
    [t("approval.expires"), status === "pending" ? [timeLeft, " · ", h("span.muted", time(expires))] : null],
    [t("approval.expired"), status === "expired" ? time(expires) : null],
    [t("approval.decided_by"), decider && [person(decider, approval.decided_via), " · ", time(approval.decided_at)]],
    [t("approval.reason"), approval.reason],
  );
}

/** What follows from closing it without letting the call run. */
export function consequence(approval) {
  if (approval.kind !== "permission" || approval.status === "pending" || approval.decision === "approve") return null;
  if (!approval.edited_arguments)
    return h("p.consequence", t(pays(approval) ? "approval.not_paid" : "approval.not_done"));
  const next = approval.replaced_by && h("a", { href: approvalLink(approval.replaced_by) }, t("approval.see_new"));
  return h("p.consequence", t("approval.replaced"), " ", next);
}

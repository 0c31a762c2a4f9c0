// Small labelled things that several views show.

import { h } from "../dom.js";
import { moment } from "../format.js";
import { named } from "../i18n.js";

const MOODS = {
  queued: "busy",
  running: "busy",
  awaiting_approval: "warn",
  pending: "warn",
  needs_input: "warn",
  partial: "warn",
  uncertain: "warn",
  answered: "good",
  completed: "good",
  approve: "good",
  up: "good",
  active: "good",
  stopped: "bad",
  unavailable: "bad",
  failed: "bad",
  reject: "bad",
  down: "bad",
};
const RISKS = { soft_write: "plain", hard_write: "warn", destructive: "bad" };

export const statusBadge = (status) => h(`span.badge.dotted.${MOODS[status] ?? "plain"}`, named("status", status));

export const riskBadge = (risk) => h(`span.badge.${RISKS[risk] ?? "plain"}`, named("risk", risk));

export const specialistTag = (session, name, text = name) =>
  h("span.tag", { vars: { tone: session.tone(name) } }, text);

export const time = (at) => h("time", { datetime: at }, moment(at));

export const pageHead = (title, lead, ...actions) =>
  h("header.page-head", h("div", h("h1", title), h("p", lead)), actions);

/** A definition list of [term, value] pairs. Those with no value are left out. */
export function facts(...pairs) {
  return h(
    "dl.facts",
    pairs.map(([term, value]) => value != null && h("div", h("dt", term), h("dd", value))),
  );
}

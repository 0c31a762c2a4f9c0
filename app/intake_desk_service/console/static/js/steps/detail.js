// What a step shows when it is opened.

import { pretty } from "../api/json.js";
import { h } from "../dom.js";
import { number, spentUsd, tokensInWords, unmasked } from "../format.js";
import { t } from "../i18n.js";
import { withFileNames } from "../parts/files.js";
import { facts, riskBadge } from "../parts/labels.js";

/** A longer text would make the page crawl; the rest is one press away. */
const SHOWN_CHARS = 20000;

function code(value, draw = (text) => text) {
  const text = unmasked(typeof value === "string" ? value : pretty(value));
  const block = h("pre", { tabindex: 0 }, draw(text.slice(0, SHOWN_CHARS)));
  function showAll() {
    block.textContent = text;
    block.focus();
    more.remove();
  }
  const more =
    text.length > SHOWN_CHARS && h("button.button", { onclick: showAll }, t("steps.show_all", { n: text.length }));
  return [block, more];
}

const spent = (usage) => usage && `${spentUsd(usage)} · ${tokensInWords(usage)}`;

function tokens(usage) {
  if (usage.unmetered_calls) return t("cost.unknown");
  return t("steps.token_split", {
    input: number(usage.input_tokens),
    cached: number(usage.cached_input_tokens),
    output: number(usage.output_tokens),
  });
}

const DETAILS = {
  supervisor: ({ result }) => [
    [t("steps.role"), t("steps.supervisor_role")],
    [t("cost.title"), spent(result?.request.cost.supervisor)],
  ],
  model: ({ event }) => [
    [t("cost.tokens"), tokens(event.usage)],
    [t("cost.title"), spentUsd(event.usage)],
    [t("steps.error"), event.error],
  ],
  delegation: ({ event, result }, session) => [
    [t("steps.question"), withFileNames(session, event.question)],
    [t("steps.why"), event.why],
    [t("answer.title"), result?.answer || null],
    [t("steps.highest_risk"), riskBadge(event.risk)],
    [t("cost.title"), spent(result?.usage)],
  ],
  tool: ({ event, result }, session) => [
    [t("steps.risk"), event.risk && riskBadge(event.risk)],
    [t("steps.arguments"), code(event.arguments, (text) => withFileNames(session, text, { exact: true }))],
    [t("steps.result"), result && !result.error ? code(result.result ?? null) : null],
    [t("steps.error"), result?.error],
  ],
  approval: ({ event, result }) => [
    [t("approval.action"), unmasked(event.approval.summary)],
    [t("approval.decided_by"), result?.approval.decided_by],
    [t("approval.reason"), result?.approval.reason],
  ],
};

export const stepDetail = (session, step) => facts(...DETAILS[step.kind](step, session));

// What was spent: the three figures, a table of groups, and the budget.

import { h } from "../dom.js";
import { lacksPrice, lacksTokens, number, spentTokens, spentUsd, tokensInWords, tokensOf, usd } from "../format.js";
import { t } from "../i18n.js";
import { specialistTag } from "./labels.js";
import { notice } from "./states.js";

const NEARLY_SPENT = 0.9;

export function costBody(session, cost, budget) {
  const figure = (name) =>
    h(
      `div.${name}`,
      h("dt", t(`cost.${name}`)),
      h("dd.figure", withUnitApart(spentUsd(cost[name]))),
      h("dd.muted", tokensInWords(cost[name])),
    );
  const rows = Object.entries(cost.by_specialist).map(([name, usage]) => [specialistTag(session, name), usage]);
  return [
    h("dl.figures", ["supervisor", "specialists", "total"].map(figure)),
    rows.length > 0 && usageTable(t("specialist"), rows),
    budgetMeters(cost.total, budget),
    gaps(cost.total),
  ];
}

/** Three of "0,00448 US$" do not fit side by side unless the currency is smaller and may take a line of its own. */
function withUnitApart(amount) {
  return amount.split(/\s?(US\$|USD)\s?/).map((piece, index) => (index % 2 ? [" ", h("small", piece), " "] : piece));
}

/** `rows` are [label, usage] pairs. */
export function usageTable(heading, rows) {
  const head = [heading, t("cost.calls"), t("cost.tokens"), t("cost.title")].map((text) =>
    h("th", { scope: "col" }, text),
  );
  const row = ([label, usage]) =>
    h(
      "tr",
      h("th", { scope: "row" }, label),
      [number(usage.model_calls), spentTokens(usage), spentUsd(usage)].map((text) => h("td", text)),
    );
  return h("table.usage", h("thead", h("tr", head)), h("tbody", rows.map(row)));
}

/** Says why a figure is unknown or only a floor. */
export function gaps({ unmetered_calls: unmetered, unpriced_calls: unpriced }) {
  if (!unmetered && !unpriced) return null;
  return notice(
    "plain",
    unmetered > 0 && h("p", t("cost.unmetered", { n: unmetered })),
    unpriced > 0 && h("p", t("cost.unpriced", { n: unpriced })),
  );
}

function budgetMeters(total, budget) {
  const meters = [
    budget.usd !== null &&
      meter(Number(total.usd), Number(budget.usd), lacksPrice(total), spentUsd(total), usd(budget.usd)),
    budget.tokens !== null &&
      meter(
        tokensOf(total),
        budget.tokens,
        lacksTokens(total),
        spentTokens(total),
        t("cost.n_tokens", { count: budget.tokens }),
      ),
  ].filter(Boolean);
  return h(
    "div.budget",
    meters.length ? meters : h("p.budget-line", h("span", t("cost.budget")), h("span.muted", t("cost.no_budget"))),
  );
}

function meter(used, limit, unsure, spent, of) {
  const share = limit ? Math.min(used / limit, 1) : 1;
  return h(
    "div",
    h("p.budget-line", h("span", t("cost.budget")), h("span.muted", t("cost.of", { spent, limit: of }))),
    h("div.meter", { vars: { share }, "data-unsure": unsure, "data-high": share >= NEARLY_SPENT }),
  );
}

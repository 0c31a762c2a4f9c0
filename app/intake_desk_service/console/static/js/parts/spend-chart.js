// Spend by day, stacked by specialist. The pointer or the keyboard shows each day's figures.

import { h } from "../dom.js";
import {
  day,
  lacksPrice,
  lacksTokens,
  number,
  spentUsd,
  ticksBetween,
  tokensInWords,
  tokensOf,
  usd,
} from "../format.js";
import { t } from "../i18n.js";
import { specialistTag } from "./labels.js";

const MEASURES = {
  usd: { value: (usage) => Number(usage.usd), lacks: lacksPrice, words: spentUsd, tick: usd },
  tokens: {
    value: tokensOf,
    lacks: lacksTokens,
    words: tokensInWords,
    tick: (value) => number(value, { notation: "compact" }),
  },
};
const DATES_SHOWN = 5;

/** `rows` come from `group_by=day_specialist`, whose keys are "2026-01-31/treasury". */
export function spendChart(session, days, rows, measureName) {
  const measure = MEASURES[measureName];
  const parts = rows.map((row) => ({
    date: row.key.slice(0, 10),
    name: row.key.slice(11) || "supervisor",
    usage: row,
  }));
  const stacks = days.map((date) => parts.filter((part) => part.date === date));
  const sum = (stack) => stack.reduce((total, part) => total + measure.value(part.usage), 0);
  const ticks = ticksBetween(0, Math.max(...stacks.map(sum)));
  const top = ticks.at(-1) || 1;
  const labelled = Math.ceil(days.length / DATES_SHOWN);

  const inWords = (date, stack) =>
    `${day(date)}: ${stack.map(({ name, usage }) => `${name} ${measure.words(usage)}`).join(", ")}`;

  function column(stack, index) {
    const segment = ({ name, usage }) =>
      measure.value(usage) > 0 &&
      h("span.segment", { vars: { tone: session.tone(name), share: measure.value(usage) / top } });
    const line = ({ name, usage }) => h("p", specialistTag(session, name), measure.words(usage));
    return h(
      "div.column",
      {
        "data-side": index < days.length / 2 ? "left" : "right",
        ...(stack.length > 0 && { tabindex: 0, role: "img", "aria-label": inWords(days[index], stack) }),
      },
      stack.map(segment),
      stack.some((part) => measure.lacks(part.usage)) && h("span.unknown", "?"),
      (days.length - 1 - index) % labelled === 0 && h("span.date", day(days[index])),
      stack.length > 0 && h("div.tip", h("strong", day(days[index])), stack.map(line)),
    );
  }

  const names = [...new Set(parts.map((part) => part.name))].sort();
  return [
    h(
      "div.chart",
      { role: "group", "aria-label": t("spend.chart_label") },
      h(
        "div.ticks",
        ticks.map((value) => h("span", measure.tick(value))),
      ),
      h("div.plot", { vars: { lines: Math.max(ticks.length - 1, 1) } }, stacks.map(column)),
    ),
    h(
      "ul.legend",
      names.map((name) => h("li", specialistTag(session, name))),
      parts.some((part) => measure.lacks(part.usage)) && h("li.muted", t("spend.unknown_mark")),
    ),
  ];
}

// What was spent over a period: totals, a chart and a table.

import { deskNow, download, get } from "../api/client.js";
import { fill, h } from "../dom.js";
import { day, localDate, number, spentTokens, spentUsd, timezone } from "../format.js";
import { t } from "../i18n.js";
import { spendChart } from "../parts/spend-chart.js";
import { gaps, usageTable } from "../parts/cost.js";
import { segmented } from "../parts/fields.js";
import { icon } from "../parts/icons.js";
import { pageHead, specialistTag } from "../parts/labels.js";
import { empty, errorSlot, reloadable } from "../parts/states.js";
import { keepInAddress } from "../route.js";

const PERIODS = ["7", "30", "90"];
const GROUPS = ["specialist", "model", "day", "caller", "team"];
const MEASURES = ["usd", "tokens"];
const DAY_MS = 86400000;

const oneOf = (values, wanted) => (values.includes(wanted) ? wanted : null);

export async function spendView({ session, route: { query }, signal }) {
  const chosen = {
    days: oneOf(PERIODS, query.days) ?? "30",
    group: oneOf(GROUPS, query.group) ?? GROUPS[0],
    measure: oneOf(MEASURES, query.measure),
  };
  function choice(name, options, then, initial = chosen[name]) {
    const control = segmented(name, t(`spend.${name}`), options, initial);
    control.addEventListener("change", (event) => {
      chosen[name] = event.target.value;
      keepInAddress(chosen);
      then();
    });
    return control;
  }

  async function report(shown) {
    const today = Date.parse(localDate(deskNow()));
    const days = Array.from({ length: chosen.days }, (_, back) =>
      new Date(today - back * DAY_MS).toISOString().slice(0, 10),
    ).reverse();
    const period = { from: days[0], to: days.at(-1), timezone: timezone() };
    const { items, total } = await get("costs", { ...period, group_by: "day_specialist" }, shown);
    if (!items.length)
      return empty("spend", t("spend.none"), t("spend.none_hint"), h("a.button", { href: "#/" }, t("ask.go")));

    // The built-in model is free, and a chart of zeros would say nothing.
    const measure = () => chosen.measure ?? (Number(total.usd) ? "usd" : "tokens");
    const chart = h("div");
    const drawChart = () => fill(chart, spendChart(session, days, items, measure()));
    const table = h("div");
    const drawTable = reloadable(table, shown, (current) => breakdown(session, chosen.group, period, current));
    const errors = errorSlot();
    const save = () =>
      download(
        "costs",
        { ...period, group_by: chosen.group, format: "csv", excel: true },
        `costs-by-${chosen.group}.csv`,
      );
    const csv = h(
      "button.button.terse",
      { onclick: () => errors.attempt(csv, save) },
      icon("download"),
      h("span", t("csv")),
    );
    const measures = choice(
      "measure",
      [
        ["usd", "USD"],
        ["tokens", t("cost.tokens")],
      ],
      drawChart,
      measure(),
    );
    const groups = choice(
      "group",
      GROUPS.map((each) => [each, t(`group.${each}`)]),
      drawTable,
    );
    drawChart();
    await drawTable();
    return [
      totals(total),
      gaps(total),
      h("section.card", h("div.card-head", h("h2", t("spend.chart")), measures), chart),
      h("section.card", h("div.card-head", h("h2", t("spend.table")), groups, csv), errors.element, table),
    ];
  }

  const body = h("div.stack");
  const reload = reloadable(body, signal, report);
  const periods = choice(
    "days",
    PERIODS.map((n) => [n, t("spend.n_days", { n })]),
    reload,
  );
  await reload();
  return h(
    "div.page",
    pageHead(
      t("nav.spend"),
      t(session.has("auditor") ? "spend.lead_all" : "spend.lead", { zone: timezone() }),
      periods,
    ),
    body,
  );
}

function totals(total) {
  const figures = [
    ["cost.title", spentUsd(total)],
    ["cost.tokens", spentTokens(total)],
    ["spend.calls", number(total.model_calls)],
  ];
  return h(
    "dl.totals",
    figures.map(([key, value]) => h("div.card", h("dt", t(key)), h("dd", value))),
  );
}

async function breakdown(session, group, period, signal) {
  const { items } = await get("costs", { ...period, group_by: group }, signal);
  function label(key) {
    if (group === "specialist") return specialistTag(session, key);
    return group === "day" ? day(key) : (key ?? t("spend.no_team"));
  }
  return usageTable(
    t(`group.${group}`),
    items.map((row) => [label(row.key), row]),
  );
}

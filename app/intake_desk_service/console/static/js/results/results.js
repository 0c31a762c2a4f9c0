// Every table and series in a request's results, wherever it stands and whichever tool made it.

import { h } from "../dom.js";
import { t } from "../i18n.js";
import { showMore } from "../parts/states.js";
import { seriesChart } from "./series.js";
import { dataTable } from "./table.js";

const AT_FIRST = 4;
const AT_ONCE = 20;

const isTable = ({ type, columns, rows }) =>
  type === "table" &&
  Array.isArray(columns) &&
  Array.isArray(rows) &&
  columns.every((column) => typeof column?.title === "string") &&
  rows.every((row) => Array.isArray(row) && row.length === columns.length);

const isSeries = ({ type, points }) => type === "series" && Array.isArray(points) && points.every(Array.isArray);

/** Each as a function that draws it. What is empty is left to the answer's words. */
function drawings(value, tool) {
  if (value === null || typeof value !== "object") return [];
  if (isTable(value)) return value.rows.length || value.omitted ? [() => dataTable(value, tool)] : [];
  if (isSeries(value)) return value.points.length ? [() => seriesChart(value)] : [];
  return Object.values(value).flatMap((each) => drawings(each, tool));
}

export function drawnResults(results) {
  const waiting = results.flatMap(({ tool, result }) => drawings(result, tool));
  if (!waiting.length) return null;
  const list = h("div.results");
  function add(count) {
    list.append(...waiting.splice(0, count).map((draw) => draw()));
    return waiting.length;
  }
  const more = showMore(list, () => add(AT_ONCE), t("results.more"));
  more.offer(add(AT_FIRST));
  return [list, more.element];
}

// A tool's table, which sorts by any column and can be saved.

import { fill, h } from "../dom.js";
import { number, timezone, unmasked } from "../format.js";
import { locale, t } from "../i18n.js";
import { icon } from "../parts/icons.js";
import { showMore } from "../parts/states.js";
import { csvButton } from "./csv.js";
import { waterfall } from "./waterfall.js";

const AT_FIRST = 12;
const AT_ONCE = 200;

const isFigure = ({ kind }) => kind === "number" || kind === "money";
const heading = ({ title, unit }) => (unit ? `${title} (${unit})` : title);

export function dataTable({ title, columns, rows, omitted }, tool) {
  const name = `${title ?? t("results.details")}`;
  const bars = waterfall(columns, rows);
  const shown = [...columns.entries()].filter(([, column]) => !bars?.hides(column));
  const body = h("tbody");
  const count = h("p.footnote");
  let ordered = rows;

  function row(cells) {
    const cell = ([index, column]) => h("td", { "data-figure": isFigure(column) }, written(cells[index], column));
    const element = h("tr", shown.map(cell));
    bars?.addTo(element, cells);
    return element;
  }

  function extend(by) {
    body.append(...ordered.slice(body.rows.length, body.rows.length + by).map(row));
    const notes = [
      rows.length > AT_FIRST && t("results.shown", { shown: body.rows.length, n: rows.length }),
      omitted > 0 && t("results.omitted", { n: omitted }),
      columns.some(({ kind }) => kind === "time") && t("results.zone", { zone: timezone() }),
    ];
    fill(count, notes.filter(Boolean).join(" "));
    return body.rows.length < rows.length;
  }

  /** Up, down, and then back to the tool's own order, which may be a ranking or a tree. */
  function sortBy(header, index, column) {
    const direction = { ascending: "descending", descending: null }[header.ariaSort];
    for (const each of headers) each.ariaSort = null;
    header.ariaSort = direction === undefined ? "ascending" : direction;
    ordered = header.ariaSort ? sorted(rows, index, column, header.ariaSort === "ascending" ? 1 : -1) : rows;
    const length = body.rows.length;
    fill(body);
    extend(length);
  }

  const headers = shown.map(([index, column]) => {
    const button = h(
      "button.sort",
      { onclick: () => sortBy(header, index, column) },
      heading(column) || "—",
      icon("chevron"),
    );
    const header = h("th", { scope: "col", "data-figure": isFigure(column) }, button);
    return header;
  });
  const more = showMore(body, () => extend(AT_ONCE), t("results.more_rows"));
  more.offer(extend(bars ? AT_FIRST * 3 : AT_FIRST));
  return h(
    "div.result",
    h(
      "div.result-head",
      h("h3", name),
      csvButton(`${title ?? tool}`, () => [columns.map(heading), ...ordered]),
    ),
    h(
      "div.scrolls",
      { tabindex: 0, role: "group", "aria-label": name },
      h(bars ? "table.data.waterfall" : "table.data", h("thead", h("tr", headers, bars?.header)), body),
    ),
    h("div.result-foot", count, more.element),
  );
}

function usualDecimals(currency) {
  if (!/^[A-Z]{3}$/.test(currency)) return 2;
  return new Intl.NumberFormat("en", { style: "currency", currency }).resolvedOptions().minimumFractionDigits;
}

/** Money comes as a decimal string, which is formatted without passing through a float. */
function written(value, column) {
  if (value === null) return "";
  if (typeof value === "boolean") return t(value ? "yes" : "no");
  if (isFigure(column) && value !== "" && Number.isFinite(Number(value))) {
    const decimals = Math.min(typeof value === "string" ? (value.match(/\.(\d+)$/)?.[1].length ?? 0) : 0, 20);
    const least = Math.max(decimals, column.kind === "money" ? usualDecimals(column.unit) : 0);
    const rounded = typeof value === "number" && Math.abs(value) >= 1 && column.kind === "number";
    return number(value, { minimumFractionDigits: least, maximumFractionDigits: Math.max(least, rounded ? 2 : 9) });
  }
  const at = new Date(/^\d{4}-\d\d-\d\d/.test(value) ? value : NaN);
  if (column.kind === "time" && !isNaN(at))
    return h("time", at.toLocaleString(locale(), { dateStyle: "short", timeStyle: "medium" }));
  if (column.kind === "date" && !isNaN(at)) {
    return h(
      "time",
      new Date(value.slice(0, 10)).toLocaleDateString(locale(), { dateStyle: "medium", timeZone: "UTC" }),
    );
  }
  return unmasked(`${value}`);
}

/** Empty cells go last, whichever the direction. */
function sorted(rows, index, column, sign) {
  const words = new Intl.Collator(locale(), { numeric: true });
  const size = column.kind === "time" ? Date.parse : Number;
  const bySize = isFigure(column) || column.kind === "time";
  const compare = (a, b) => (bySize && size(a) - size(b)) || words.compare(a, b);
  return rows.toSorted(({ [index]: a }, { [index]: b }) => (a === null) - (b === null) || sign * compare(a, b));
}

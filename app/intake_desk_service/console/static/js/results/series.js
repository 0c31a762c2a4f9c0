// A quantity over time, with its windows and moments marked. The pointer or the arrow keys read each point.

import { fill, h, setVars, svg } from "../dom.js";
import { number, ticksBetween, timezone } from "../format.js";
import { locale, t } from "../i18n.js";
import { csvButton } from "./csv.js";

const SIZE = 1000;
const HOUR_MS = 3600000;
const KEYS = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  PageDown: -10,
  PageUp: 10,
  Home: -Infinity,
  End: Infinity,
};

const when = (at) => new Date(at).toLocaleString(locale(), { dateStyle: "medium", timeStyle: "medium" });

export function seriesChart({ title, unit, points: given, markers = [], omitted }) {
  const points = given
    .map(([at, value]) => ({ at: Date.parse(at), value: value === null ? NaN : Number(value) }))
    .filter(({ at }) => !isNaN(at))
    .sort((a, b) => a.at - b.at);
  const name = unit ? `${title} (${unit})` : `${title}`;
  const values = points.map(({ value }) => value).filter(Number.isFinite);
  if (!values.length) return h("div.result", h("h3", name), h("p.muted", t("results.no_values")));

  const ticks = ticksBetween(
    values.reduce((a, b) => Math.min(a, b), 0),
    values.reduce((a, b) => Math.max(a, b), 0),
  );
  const [first, last] = [points[0].at, points.at(-1).at];
  const x = (at) => (last > first ? (at - first) / (last - first) : 0.5);
  const y = (value) => (value - ticks[0]) / (ticks.at(-1) - ticks[0] || 1);
  const marks = (Array.isArray(markers) ? markers : [])
    .filter((each) => !isNaN(Date.parse(each?.at)))
    .map(({ label, at, until }) => ({
      label: `${label}`,
      at: Date.parse(at),
      until: until ? Date.parse(until) : null,
    }));

  const reading = h("p.reading");
  const plot = h(
    "div.plot.line-plot",
    { tabindex: 0, role: "slider", "aria-label": name, "aria-valuemin": 1, "aria-valuemax": points.length },
    marks.filter(({ at, until }) => (until ?? at) >= first && at <= last).map((mark) => band(mark, x)),
    svg(
      "svg",
      { viewBox: `0 0 ${SIZE} ${SIZE}`, preserveAspectRatio: "none", "aria-hidden": true },
      line(points, x, y),
    ),
    h("span.cursor"),
    h("div.times", timesAcross(first, last)),
  );
  setVars(plot, { lines: Math.max(ticks.length - 1, 1) });
  let chosen;

  function choose(index) {
    chosen = Math.min(Math.max(index, 0), points.length - 1);
    const { at, value } = points[chosen];
    const figure = isNaN(value)
      ? t("results.no_value")
      : `${number(value, { maximumSignificantDigits: 6 })} ${unit ?? ""}`.trim();
    fill(reading, h("strong", figure), " ", h("span.muted", when(at)));
    Object.assign(plot, { ariaValueNow: chosen + 1, ariaValueText: reading.textContent });
    setVars(plot, { x: x(at), y: y(isNaN(value) ? ticks[0] : value) });
  }

  const bestBy = (score) =>
    points.reduce((best, point, index) => (score(point) > score(points[best]) ? index : best), 0);
  plot.addEventListener("pointermove", ({ clientX }) => {
    const { left, width } = plot.getBoundingClientRect();
    choose(bestBy(({ at }) => -Math.abs(x(at) - (clientX - left) / width)));
  });
  plot.addEventListener("keydown", (event) => {
    if (!Object.hasOwn(KEYS, event.key)) return;
    event.preventDefault();
    choose(chosen + KEYS[event.key]);
  });
  choose(bestBy(({ value }) => (isNaN(value) ? -Infinity : value)));

  const tick = (value) => h("span", number(value, { notation: "compact", maximumSignificantDigits: 3 }));
  const notes = [t("results.zone", { zone: timezone() }), omitted > 0 && t("results.omitted_points", { n: omitted })];
  return h(
    "div.result",
    h(
      "div.result-head",
      h("h3", name),
      reading,
      csvButton(`${title}`, () => [[t("results.time"), name], ...given]),
    ),
    h("div.chart", h("div.ticks", { "aria-hidden": "true" }, ticks.map(tick)), plot),
    h("ul.legend", marks.map(legendEntry), h("li.muted", notes.filter(Boolean).join(" "))),
  );
}

/** A gap in the values is a gap in the line. Each stretch starts with a dot, or a lone point would not show. */
function line(points, x, y) {
  const steps = points.map(({ at, value }, index) => {
    if (isNaN(value)) return "";
    const place = `${(x(at) * SIZE).toFixed(1)} ${((1 - y(value)) * SIZE).toFixed(1)}`;
    return isNaN(points[index - 1]?.value) ? `M${place}h0` : `L${place}`;
  });
  return svg("path", { d: steps.join("") });
}

function band({ label, at, until }, x) {
  const vars = { from: Math.max(x(at), 0), to: Math.min(x(until ?? at), 1) };
  return h(until ? "span.window" : "span.moment", { vars, title: label });
}

function legendEntry({ label, at, until }) {
  const format = new Intl.DateTimeFormat(locale(), {
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
  const times = until >= at ? format.formatRange(at, until) : format.format(at);
  return h("li", h(until ? "span.key.window" : "span.key.moment"), label, " ", h("span.muted", times));
}

function timesAcross(first, last) {
  const hours = (last - first) / HOUR_MS;
  const clock = { hour: "numeric", minute: "2-digit", ...(hours < 0.1 && { second: "2-digit" }) };
  const date = { month: "short", day: "numeric" };
  const options = { ...(hours >= 20 && date), ...(hours < 72 && clock) };
  const moments = last > first ? [first, (first + last) / 2, last] : [first];
  return moments.map((at) => h("span", new Date(at).toLocaleString(locale(), options)));
}

// Bars on a shared axis, for a table whose columns give each row a start and a length, as a trace's spans have.

import { h, setVars } from "../dom.js";
import { t } from "../i18n.js";

/** Null for any other table. */
export function waterfall(columns, rows) {
  const [start, length, depth, failed] = ["start", "length", "depth", "failed"].map((role) =>
    columns.findIndex((column) => column.role === role),
  );
  if (start < 0 || length < 0) return null;
  const first = rows.reduce((least, row) => Math.min(least, Number(row[start])), Infinity);
  const last = rows.reduce((most, row) => Math.max(most, Number(row[start]) + Number(row[length])), -Infinity);
  const place = (offset) => (offset - first) / (last - first || 1);
  return {
    hides: ({ role }) => role === "depth" || role === "failed",
    header: h("th", { scope: "col" }, h("span.unseen", t("results.timeline"))),
    addTo(element, row) {
      const from = Number(row[start]);
      const bar = h("span.step-bar", { vars: { from: place(from), to: place(from + Number(row[length])) } });
      setVars(element, { depth: Number(row[depth] ?? 0) });
      element.toggleAttribute("data-failed", Boolean(row[failed]));
      if (row[failed]) element.firstChild.append(" ", h("span.badge.bad", t("steps.error")));
      element.append(h("td", h("div.step-track", bar)));
    },
  };
}

// Saving rows as a file that a spreadsheet opens.

import { save } from "../api/client.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { icon } from "../parts/icons.js";

/** Without it, Excel reads UTF-8 as Windows-1252. */
const BYTE_ORDER_MARK = "\ufeff";
const FORMULA = /^\s*[=+\-@]/;
const FIGURE = /^-?\d+(\.\d+)?$/;

function cell(value) {
  const text = `${value ?? ""}`;
  const inert = FORMULA.test(text) && !FIGURE.test(text) ? `'${text}` : text;
  return /[",;\r\n\t]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

/** `rows` is a function, so that the file has them in the order that they are shown in. */
export function csvButton(title, rows) {
  function onclick() {
    const lines = rows().map((row) => `${row.map(cell).join(",")}\r\n`);
    save(BYTE_ORDER_MARK + lines.join(""), `${title.slice(0, 80)}.csv`);
  }
  const label = t("results.save", { title });
  return h("button.button.quiet", { onclick, title: label, "aria-label": label }, icon("download"), "CSV");
}

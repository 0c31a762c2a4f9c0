// A field for each argument of a call, made from its tool's schema.

import { parse, pretty } from "../api/json.js";
import { fill, h } from "../dom.js";
import { readMicros } from "../figures.js";
import { micros } from "../format.js";
import { t } from "../i18n.js";
import { field } from "../parts/fields.js";

/** How each kind of value is written in a field and read back. `read` gives null for what it cannot read. */
const KINDS = {
  text: { write: (value) => value, read: (text) => text },
  money: { write: micros, read: readMicros },
  json: {
    write: (value) => pretty(value, 0),
    read(text) {
      try {
        return parse(text);
      } catch {
        return null;
      }
    },
  },
};

function kindOf(name, value, schema) {
  if (/(^|_)micros$/.test(name)) return KINDS.money;
  const isText =
    value == null
      ? [schema, ...(schema?.anyOf ?? [])].some((each) => each?.type === "string")
      : typeof value === "string";
  return isText ? KINDS.text : KINDS.json;
}

export function argumentFields(session, approval) {
  const tools = session.specialists.find(({ name }) => name === approval.specialist)?.tools;
  const schemas = tools?.find(({ name }) => name === approval.tool)?.parameters.properties ?? {};
  const names = Object.keys({ ...approval.arguments, ...schemas });
  const fields = names.map((name) => argumentField(name, approval, schemas[name]));
  return {
    element: h(
      "div.edits",
      h("p.muted", t("approval.edit_hint")),
      fields.map(({ element }) => element),
    ),
    read: () =>
      Object.fromEntries(fields.map(({ name, read }) => [name, read()]).filter(([, value]) => value !== undefined)),
  };
}

function argumentField(name, { arguments: given, currency }, schema) {
  const kind = kindOf(name, given[name], schema);
  const isMoney = kind === KINDS.money;
  const input = h("input", { value: given[name] != null && kind.write(given[name]), autocomplete: "off", oninput });
  const untouched = input.value;
  const echo = h("small.muted", { "aria-live": "polite" });

  /** A field that was not touched gives back exactly what was there, and an emptied one gives nothing. */
  function read() {
    if (input.value === untouched) return given[name];
    return input.value.trim() ? kind.read(input.value.trim()) : undefined;
  }

  function oninput() {
    const value = read();
    const unreadable = value === null && input.value !== untouched;
    input.setCustomValidity(unreadable ? t(isMoney ? "error.figure" : "approval.not_json") : "");
    if (isMoney) fill(echo, value != null && `= ${micros(value)} ${currency ?? ""}`);
  }

  const label = isMoney ? [name.replace(/_?micros$/, ""), currency && ` (${currency})`] : name;
  return { name, read, element: h("div", field(label, input), echo) };
}

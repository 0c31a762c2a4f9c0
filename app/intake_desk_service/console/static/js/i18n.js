// The page's language: the one chosen, else the browser's.

import en from "./locales/en.js";
import es from "./locales/es.js";
import { preferences } from "./storage.js";

const TEXTS = { en, es };

export function language() {
  const wanted = [preferences.get("language"), ...navigator.languages.map((tag) => tag.split("-")[0])];
  return wanted.find((code) => Object.hasOwn(TEXTS, code)) ?? "en";
}

/** With the browser's region, because Mexico and Spain write numbers differently. */
export function locale() {
  const code = language();
  return navigator.languages.find((tag) => new RegExp(`^${code}-(\\w\\w|\\d{3})$`).test(tag)) ?? code;
}

/** A text given as [one, many] is chosen by `values.n`. */
export function t(key, values = {}) {
  const entry = TEXTS[language()][key];
  const text = Array.isArray(entry) ? entry[values.n === 1 ? 0 : 1] : entry;
  return text.replace(/\{(\w+)\}/g, (_, name) => values[name].toLocaleString(locale()));
}

/** The words for one of the API's values. A value that is newer than this page is shown as it came. */
export const named = (kind, value) => TEXTS[language()][`${kind}.${value}`] ?? value;

// Numbers, money and times, as the reader writes them.

import { deskNow } from "./api/client.js";
import { locale, t } from "./i18n.js";

export const number = (value, options) => new Intl.NumberFormat(locale(), options).format(value);

/** Model calls cost fractions of a cent, so a small sum keeps its first digits. */
export function usd(amount) {
  const small = { maximumSignificantDigits: 3, maximumFractionDigits: 2, roundingPriority: "morePrecision" };
  const options = { style: "currency", currency: "USD" };
  const plain = Number(amount) === Number(Number(amount).toFixed(2));
  return number(amount, plain ? options : { ...options, ...small });
}

/** Every digit of a ledger amount. It never passes through a float. */
export function micros(amount) {
  if (typeof amount === "string") return `${amount} µ`;
  const size = BigInt(amount < 0 ? -amount : amount);
  const fraction = `${size % 1000000n}`.padStart(6, "0").replace(/0{1,4}$/, "");
  return `${amount < 0 ? "−" : ""}${number(size / 1000000n)}${number(1.5)[1]}${fraction}`;
}

export const tokensOf = (usage) => usage.input_tokens + usage.output_tokens;

/** A sum that leaves calls out is a floor, and one that has nothing in it is unknown, not zero. */
function known(value, missing, write) {
  if (!missing) return write(value);
  return Number(value) ? `≥\u00a0${write(value)}` : t("cost.unknown");
}

export const lacksPrice = (usage) => usage.usd === null || usage.unmetered_calls + usage.unpriced_calls > 0;
export const lacksTokens = (usage) => usage.unmetered_calls > 0;
export const spentUsd = (usage) => known(usage.usd, lacksPrice(usage), usd);
export const spentTokens = (usage) => known(tokensOf(usage), lacksTokens(usage), number);

export function tokensInWords(usage) {
  return lacksTokens(usage) && !tokensOf(usage)
    ? t("cost.tokens_unknown")
    : t("cost.n_tokens", { count: spentTokens(usage) });
}

export function duration(ms) {
  if (ms < 1) return "<1 ms";
  if (ms < 999.5) return `${Math.round(ms)} ms`;
  if (ms < 59950) return `${number(ms / 1000, { minimumFractionDigits: 1, maximumFractionDigits: 1 })} s`;
  const seconds = Math.round(ms / 1000);
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes} min ${seconds % 60} s` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export function bytes(size) {
  const [unit, scale] = size < 1e6 ? ["kB", 1e3] : ["MB", 1e6];
  return `${number(Math.max(size / scale, 0.1), { maximumFractionDigits: 1 })} ${unit}`;
}

export const moment = (at) => new Date(at).toLocaleString(locale(), { dateStyle: "medium", timeStyle: "short" });

/** The reader's. A browser that cannot tell says "Etc/Unknown", which no server knows. */
export function timezone() {
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  return timeZone && timeZone !== "Etc/Unknown" ? timeZone : "UTC";
}

/** A moment's date where the reader is, as 2026-01-31. */
export const localDate = (at) => new Date(at - new Date(at).getTimezoneOffset() * 60000).toISOString().slice(0, 10);

/** The start of a text, on one line. */
export function opening(text, most) {
  const characters = [
    ...text
      .slice(0, most * 8)
      .trim()
      .replace(/\s+/g, " "),
  ];
  return characters.length > most ? `${characters.slice(0, most - 1).join("")}…` : characters.join("");
}

export const day = (date) =>
  new Date(date).toLocaleDateString(locale(), { day: "numeric", month: "short", timeZone: "UTC" });

export function relative(at) {
  const seconds = (Date.parse(at) - deskNow()) / 1000;
  const units = [
    ["day", 86400, 2],
    ["hour", 3600, 1.5],
    ["minute", 60, 1],
  ];
  const [unit, size] = units.find(([, size, least]) => Math.abs(seconds) >= size * least) ?? ["second", 1];
  return new Intl.RelativeTimeFormat(locale()).format(Math.round(seconds / size), unit);
}

/** Round values that reach from `least` to `most`, in about four steps. */
export function ticksBetween(least, most) {
  if (least === most) return [least];
  const power = 10 ** Math.floor(Math.log10((most - least) / 4));
  const step = [1, 2, 5, 10, 20].map((factor) => factor * power).find((size) => size * 4 >= most - least);
  const first = Math.floor(least / step);
  const length = Math.ceil(most / step) - first + 1;
  return Array.from({ length }, (_, index) => Number(((first + index) * step).toPrecision(12)));
}

/** Spells out characters that are invisible or that reorder their neighbours, so that what is read is what runs. */
export function unmasked(text) {
  return text.replace(/\p{Cf}/gu, (character) => `\\u{${character.codePointAt(0).toString(16)}}`);
}

// Reading a figure as a person types it. A number field would take the Spanish 5.000 for five.

import { number } from "./format.js";

/** Its digits with a decimal point, as in "1234.5", or null. Where it reads both ways, the reader's region decides. */
export function readDecimal(typed) {
  const text = typed.replace(/\s/g, "");
  const points = number(1.5)[1] === "," ? [",", "."] : [".", ","];
  for (const point of points) {
    const [whole, fraction, ...rest] = text.split(point);
    const digits = whole.includes(point === "," ? "." : ",") ? readWhole(whole) : whole;
    if (rest.length || digits === null) continue;
    const read = fraction === undefined ? digits : `${digits || 0}.${fraction}`;
    if (/^\d+(\.\d+)?$/.test(read)) return read;
  }
  return null;
}

/** Its digits, or null. A whole number has no decimals, so either mark groups thousands. */
export function readWhole(typed) {
  const text = typed.replace(/\s/g, "");
  return /^(\d+|[1-9]\d{0,2}([.,])\d{3}(\2\d{3})*)$/.test(text) ? text.replace(/\D/g, "") : null;
}

/** An amount in ordinary units as a BigInt of micro-units, or null. It never passes through a float. */
export function readMicros(typed) {
  const [whole, fraction = ""] = readDecimal(typed)?.split(".") ?? [];
  return whole === undefined || fraction.length > 6 ? null : BigInt(whole + fraction.padEnd(6, "0"));
}

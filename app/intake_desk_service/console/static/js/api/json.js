// JSON that keeps integers beyond 2^53, which a ledger amount can be.

/** They become BigInts. A browser too old to give the digits gets a string that says it is approximate. */
export function parse(text) {
  return JSON.parse(text, (_, value, context) => {
    if (!Number.isInteger(value) || Number.isSafeInteger(value)) return value;
    if (!context) return `≈ ${value}`;
    return /^-?\d+$/.test(context.source) ? BigInt(context.source) : value;
  });
}

export function pretty(value, indent = 2) {
  return JSON.stringify(value, (_, each) => (typeof each === "bigint" ? JSON.rawJSON(`${each}`) : each), indent);
}

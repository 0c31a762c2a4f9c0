// What became of a request and of its writes. It comes from `outcome` and `effects`, never from the answer's words.

import { h } from "../dom.js";
import { unmasked } from "../format.js";
import { named, t } from "../i18n.js";
import { statusBadge } from "./labels.js";

const MOODS = { done: "good", waiting: "warn", uncertain: "warn" };

/** Only its name says that a tool pays: one that merely has an amount may set a limit or place a hold. */
export const pays = ({ tool }) => /(^|_)pay(_|$)/.test(tool);

export const effectWords = (effect) => named(pays(effect) ? "payment" : "effect", effect.status);

export function effectBadge(effect, count = 1) {
  return h(`span.badge.${MOODS[effect.status] ?? "bad"}`, effectWords(effect), count > 1 && ` × ${count}`);
}

export function outcomeBadge({ status, outcome, effects }) {
  // Older desks stored "answered" whatever became of a write, and green would say that it was done.
  const doubtful = outcome === "answered" && effects.some((effect) => effect.status !== "done");
  return doubtful ? h("span.badge.dotted.plain", named("status", outcome)) : statusBadge(outcome ?? status);
}

export function effectBadges(effects) {
  return [...Map.groupBy(effects, effectWords).values()].map((alike) => effectBadge(alike[0], alike.length));
}

/** Each write that is not still waiting, with why it was not done. */
export function effectList(effects) {
  const settled = effects.filter((effect) => effect.status !== "waiting");
  const item = (effect) =>
    h(
      "li",
      effectBadge(effect),
      h("div", h("p", unmasked(effect.summary)), effect.reason && h("p.muted", effect.reason)),
    );
  return settled.length > 0 && h("ul.effects", { "aria-label": t("effects.label") }, settled.map(item));
}

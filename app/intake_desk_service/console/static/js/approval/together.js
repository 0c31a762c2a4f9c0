// Approving several at once. Only a clean approval can be chosen: one that was checked and has no warning.

import { fill, focusOn, h } from "../dom.js";
import { micros } from "../format.js";
import { t } from "../i18n.js";
import { errorSlot } from "../parts/states.js";
import { isClean } from "./card.js";

/** `cards` is the inbox's map from id to card. */
export function approveTogether(cards, signal) {
  const boxes = new Map();
  const errors = errorSlot();
  const count = h("p", { role: "status" });
  const all = h("button.button.quiet", { onclick: toggleAll });
  const approve = h("button.button.primary", { onclick: () => errors.attempt(approve, approveChosen) });
  const element = h("div.together", count, all, approve);
  const open = () => [...boxes.keys()].map((id) => cards.get(id)).filter((card) => card.isPending());
  const chosen = () => open().filter((card) => boxes.get(card.approval.id).checked);
  let waiting = 0;

  function toggleAll() {
    const checked = !chosen().length;
    for (const box of boxes.values()) box.checked = checked;
    draw();
  }

  /** One at a time, and each card tells what became of it. */
  async function approveChosen() {
    for (const card of chosen()) await card.decide(card.element, { decision: "approve" });
    focusOn(count, { preventScroll: true });
    draw();
  }

  function draw(total = waiting) {
    waiting = total;
    const picked = chosen().map((card) => card.approval);
    const words = t("approvals.waiting", { n: waiting });
    if (count.textContent !== words) fill(count, words);
    fill(all, picked.length ? t("approvals.select_none") : t("approvals.select_clean", { n: open().length }));
    fill(approve, [t("approvals.approve_n", { n: picked.length }), ...sums(picked)].join(" · "));
    element.hidden = !cards.size;
    all.hidden = open().length < 2;
    approve.hidden = !picked.length;
    element.toggleAttribute("data-chosen", picked.length > 0);
  }

  function selector(approval) {
    if (!isClean(approval) || !approval.may_decide) return null;
    const label = t("approvals.select", { summary: approval.summary });
    boxes.set(approval.id, h("input.selector", { type: "checkbox", "aria-label": label, onchange: () => draw() }));
    return boxes.get(approval.id);
  }

  addEventListener("desk:approvals", () => draw(), { signal });
  return { element, selector, draw };
}

function sums(approvals) {
  const priced = approvals.filter((approval) => approval.amount_micros !== null);
  return [...Map.groupBy(priced, (approval) => approval.currency)].map(([currency, alike]) => {
    if (alike.some((approval) => typeof approval.amount_micros === "string")) return `? ${currency ?? ""}`;
    const sum = alike.reduce((total, approval) => total + BigInt(approval.amount_micros), 0n);
    return `${micros(sum)} ${currency ?? ""}`;
  });
}

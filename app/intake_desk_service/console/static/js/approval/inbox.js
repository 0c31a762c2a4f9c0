// The approvals that wait, oldest first. New cards go at the end and closed ones stay, so that another payment never
// slides under the pointer.

import { get, nextTime, remembered } from "../api/client.js";
import { fill, h, redrawn } from "../dom.js";
import { moment } from "../format.js";
import { t } from "../i18n.js";
import { empty, notice, showMore } from "../parts/states.js";
import { every } from "../timing.js";
import { approvalCard } from "./card.js";
import { approveTogether } from "./together.js";

const POLL_MS = 4000;
const PAGE = 1000;
const CARDS = 50;

async function allPending(signal) {
  const found = [];
  let cursor = null;
  do {
    const page = await get("approvals", { status: "pending", limit: PAGE, cursor }, signal);
    found.push(...page.items);
    cursor = page.next_cursor;
  } while (cursor);
  return found.reverse();
}

export async function inbox(session, signal) {
  const list = h("div.stack");
  const [connection, nothing] = [h("div.error-slot", { role: "alert" }), h("div")];
  const cards = new Map();
  const together = approveTogether(cards, signal);
  const read = remembered();
  const more = showMore(list, () => {
    room += CARDS;
    return draw();
  });
  const warn = redrawn(connection, (since) => since && notice("warn", t("approvals.stale", { since: moment(since) })));
  let room = CARDS;
  let pending = [];
  let heardAt = null;

  /** Returns whether some have no card yet. */
  function draw() {
    for (const approval of pending.slice(0, room)) {
      if (cards.has(approval.id)) continue;
      cards.set(approval.id, approvalCard(session, approval, { signal, read, selector: together.selector(approval) }));
      list.append(cards.get(approval.id).element);
    }
    for (const approval of pending) cards.get(approval.id)?.update(approval);
    together.draw(pending.length);
    nothing.hidden = cards.size > 0;
    return pending.length > room;
  }

  async function poll() {
    const before = pending.map(({ id }) => id).join();
    pending = await allPending(signal);
    heardAt = Date.now();
    const ids = new Set(pending.map(({ id }) => id));
    if ([...ids].join() !== before) dispatchEvent(new Event("desk:approvals"));
    warn(null);
    more.offer(draw());
    const gone = [...cards].filter(([id, card]) => card.isPending() && !ids.has(id));
    await Promise.all(gone.map(([, card]) => card.refresh()));
  }

  /** "Nothing is waiting" would be a guess. */
  function onSilence(error) {
    nextTime(error);
    nothing.hidden = true;
    warn(heardAt);
  }

  const ask = session.has("requester") && h("a.button", { href: "#/" }, t("ask.go"));
  fill(nothing, empty("approvals", t("approvals.none"), t("approvals.none_hint"), ask));
  await poll();
  every(POLL_MS, signal, () => poll().catch(onSilence));
  for (const type of ["offline", "online"]) addEventListener(type, () => poll().catch(onSilence), { signal });
  return h("div.stack", connection, together.element, list, more.element, nothing);
}

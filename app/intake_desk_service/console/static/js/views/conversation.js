// A conversation: every turn of a request's thread, oldest first, and a box to go on in.

import { get, nextTime } from "../api/client.js";
import { composer } from "../asking/composer.js";
import { nextSteps } from "../conversation/actions.js";
import { turn } from "../conversation/turn.js";
import { fill, h } from "../dom.js";
import { opening } from "../format.js";
import { t } from "../i18n.js";
import { icon } from "../parts/icons.js";
import { showMore } from "../parts/states.js";
import { requestLink } from "../route.js";

const TURNS = 20;

export async function conversationView({ session, route, signal }) {
  const named = await get(`requests/${encodeURIComponent(route.id)}`, {}, signal);
  const list = h("ol.turns");
  const foot = h("div");
  let cursor = null;

  /** The next page of turns, newest first. */
  async function older() {
    const page = await get("requests", { thread_id: named.thread_id, limit: TURNS, cursor }, signal);
    cursor = page.next_cursor;
    return page.items;
  }

  const requests = await older();
  while (cursor && named.id < cursor) requests.push(...(await older()));
  // An approver sees the request that they are asked about, and not the rest of its thread.
  if (!requests.length) requests.push(named);
  const [latest] = requests;
  const watched = !latest.finished_at;

  /** A follow-up continues from the last turn, so the box is on that turn's page and on no other. */
  async function onEnd(request, place) {
    const mayGoOn = request.caller === session.me.id && session.has("requester");
    if (request.id !== latest.id || request.id !== named.id || !mayGoOn) return;
    const carried = await Promise.all(request.attachments.map((id) => session.file(id).catch(nextTime)));
    const label = t("request.follow_up");
    const box = composer({ session, signal, threadId: request.thread_id, carried: carried.filter(Boolean), label });
    fill(foot, box.element);
    fill(place, nextSteps(request, box));
    const idle = document.activeElement.matches("body, .turn") && matchMedia("(pointer: fine)").matches;
    if (watched && idle) box.focus();
  }

  function prepend(found) {
    const drawn = found.map((request) => turn({ session, signal, request, current: request.id === named.id, onEnd }));
    list.prepend(...drawn.toReversed());
    return cursor;
  }

  const earlier = showMore(list, async () => prepend(await older()), t("request.earlier"));
  earlier.offer(prepend(requests));
  if (latest.id !== named.id) fill(foot, h("a.button.more", { href: requestLink(latest.id) }, t("request.to_latest")));
  return h(
    "div.page.conversation",
    { "data-title": opening(named.text, 60) },
    h("header.conversation-head", h("h1", t("request.title")), copyLink()),
    earlier.element,
    list,
    foot,
  );
}

/** A page on plain HTTP has no clipboard; the address bar holds the same link. */
function copyLink() {
  const button = h("button.button.quiet.terse", { onclick, "aria-live": "polite" });
  const say = (picture, key) => fill(button, icon(picture), h("span", t(key)));
  say("link", "request.copy");
  async function onclick() {
    await navigator.clipboard.writeText(location.href).then(
      () => say("check", "request.copied"),
      () => say("alert", "request.not_copied"),
    );
    setTimeout(() => say("link", "request.copy"), 2500);
  }
  return navigator.clipboard && button;
}

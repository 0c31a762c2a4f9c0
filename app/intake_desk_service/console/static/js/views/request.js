// One request, live: its answer, steps, approvals and cost, among the other turns of its thread.

import { get, nextTime, post } from "../api/client.js";
import { follow } from "../api/stream.js";
import { fill, h, redrawn } from "../dom.js";
import { named, t } from "../i18n.js";
import { answerBody, marked, overwritten } from "../parts/answer.js";
import { approvalCard } from "../parts/approval.js";
import { composer } from "../parts/composer.js";
import { costBody } from "../parts/cost.js";
import { attachments } from "../parts/files.js";
import { icon } from "../parts/icons.js";
import { standing, statusBadge, time } from "../parts/labels.js";
import { errorSlot, notice } from "../parts/states.js";
import { requestLink } from "../route.js";
import { timeline } from "../steps/timeline.js";
import { StepTree } from "../steps/tree.js";
import { coalesced, every } from "../timing.js";

const TICK_MS = 200;
const REFRESH_MS = 250;
const TURNS_SHOWN = 50;
const LONG_TEXT = 160;

const card = (name, title, ...content) => h(`section.card.${name}`, { "aria-label": title }, h("h2", title), content);

export async function requestView({ session, route, signal }) {
  const id = encodeURIComponent(route.id);
  let request = await get(`requests/${id}`, {}, signal);
  let preview = "";
  const thread = await get("requests", { thread_id: request.thread_id, limit: TURNS_SHOWN }, signal);
  const mine = request.caller === session.me.id;

  const tree = new StepTree(request.created_at);
  const steps = timeline(session, tree);
  const errors = errorSlot();
  const badge = h("span", { role: "status" });
  const connection = h("div.error-slot", { role: "status" });
  const [answer, cost, approvals] = [h("div.stack"), h("div.stack"), h("div.stack")];
  const cancel = h(
    "button.button",
    { onclick: () => errors.attempt(cancel, stop) },
    icon("close"),
    t("request.cancel"),
  );
  const followUp = h(
    "div",
    mine &&
      session.has("requester") &&
      composer({ session, signal, threadId: request.thread_id, label: t("request.follow_up") }).element,
  );
  const cards = new Map();
  const drawBadge = redrawn(badge, statusBadge);
  const drawAnswer = redrawn(answer, () => answerBody(request, preview));
  const drawCost = redrawn(cost, (...figures) => costBody(session, ...figures));

  /** An ended request never changes, so a slower reply from before its end is dropped. */
  function draw(latest = request) {
    if (!request.finished_at) request = latest;
    drawBadge(standing(request));
    drawAnswer(request.status, preview);
    drawCost(request.cost, request.budget);
    request.approvals.forEach(drawApproval);
    cancel.hidden = Boolean(request.finished_at) || !(mine || session.has("admin"));
    followUp.hidden = !request.finished_at;
  }

  function drawApproval(approval) {
    if (!cards.has(approval.id)) {
      cards.set(approval.id, approvalCard(session, approval, { linked: false }));
      approvals.append(cards.get(approval.id).element);
    }
    cards.get(approval.id).update(approval);
  }

  async function stop() {
    draw(await post(`requests/${id}/cancel`));
  }

  // The desk adds up the cost and works out the status, so the page asks and does not repeat its rules.
  const refresh = coalesced(
    REFRESH_MS,
    () => request.finished_at || get(`requests/${id}`, {}, signal).then(draw, nextTime),
  );
  const drawSteps = coalesced(0, steps.draw);

  function onEvent(event) {
    if (event.type === "answer_delta") {
      preview = overwritten(preview, event);
      return draw();
    }
    tree.add(event);
    drawSteps();
    if (event.approval) dispatchEvent(new Event("desk:approvals"));
    // What the supervisor said before it delegated was not the answer.
    if (event.type === "delegation") preview = "";
    return event.type === "final" ? draw(event.request) : refresh();
  }

  const onConnection = (up) => fill(connection, !up && notice("warn", t("request.reconnecting")));
  const live = new AbortController();
  every(TICK_MS, AbortSignal.any([signal, live.signal]), steps.draw);
  follow(id, { signal, onEvent, onConnection })
    .catch((error) => errors.say(t("request.lost", { cause: error.message })))
    .finally(() => live.abort());
  draw();

  const turns = thread.items.toReversed();
  return h(
    "div.request",
    otherTurns(
      t("request.earlier"),
      turns.filter((turn) => turn.id < request.id),
    ),
    h(
      "header.request-head",
      h("h1", { lang: request.language, "data-long": request.text.length > LONG_TEXT }, request.text),
      h("div.request-meta", badge, h("span", request.caller), time(request.created_at), copyLink(), cancel),
      attachments(request.attachments),
      errors.element,
      connection,
    ),
    h(
      "div.request-grid",
      h(
        "div.stack",
        card("answer", t("answer.title"), answer),
        followUp,
        approvals,
        card("steps", t("steps.title"), steps.element),
      ),
      card("cost", t("cost.title"), cost),
    ),
    otherTurns(
      t("request.later"),
      turns.filter((turn) => turn.id > request.id),
    ),
  );
}

function otherTurns(title, turns) {
  function turn(each) {
    const reply = each.answer ? marked(each.answer, each.unverified_figures) : named("status", each.status);
    return h("li", h("a", { href: requestLink(each.id) }, each.text), h("p", reply));
  }
  return (
    turns.length > 0 && h("section.turns", { "aria-label": title }, h("p.eyebrow", title), h("ol", turns.map(turn)))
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

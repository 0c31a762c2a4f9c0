// One request of a conversation: what was asked, the answer, what was done, and its steps and cost.

import { get, nextTime, post } from "../api/client.js";
import { follow } from "../api/stream.js";
import { approvalCard } from "../approval/card.js";
import { fill, focusOn, h, redrawn } from "../dom.js";
import { spentUsd, tokensInWords } from "../format.js";
import { t } from "../i18n.js";
import { costBody } from "../parts/cost.js";
import { fileList } from "../parts/files.js";
import { icon } from "../parts/icons.js";
import { time } from "../parts/labels.js";
import { effectBadges, outcomeBadge } from "../parts/outcome.js";
import { errorSlot, notice } from "../parts/states.js";
import { drawnResults } from "../results/results.js";
import { timeline } from "../steps/timeline.js";
import { StepTree } from "../steps/tree.js";
import { tab } from "../storage.js";
import { coalesced, every } from "../timing.js";
import { feedback } from "./actions.js";
import { answerBody, overwritten } from "./answer.js";
import { progressBars } from "./progress.js";

const TICK_MS = 200;
const REFRESH_MS = 250;
const POLL_MS = 4000;

/**
 * `current` is the turn that the address names. A browser has few connections, so the others stream only when their
 * steps are opened. `onEnd` gets the ended request, and a place under its answer.
 */
export function turn({ session, signal, request, current, onEnd }) {
  const path = `requests/${encodeURIComponent(request.id)}`;
  const mine = request.caller === session.me.id;
  const tree = new StepTree(request.created_at);
  const steps = timeline(session, tree);
  const progress = progressBars();
  const errors = errorSlot();
  const [badge, effects, total, tools] = [
    h("span", { role: "status" }),
    h("span.badges"),
    h("span.muted"),
    h("div.turn-tools"),
  ];
  const connection = h("div.error-slot", { role: "status" });
  const [answer, ending, approvals, cost] = [h("div.stack"), h("div.stack"), h("div.stack"), h("div.stack")];
  const cancel = h(
    "button.button",
    { onclick: () => errors.attempt(cancel, stop) },
    icon("close"),
    t("request.cancel"),
  );
  const work = h(
    "details.work",
    { open: current && Boolean(tab.get("steps")), ontoggle },
    h("summary", icon("chevron"), h("span", t("turn.work")), total),
    h("div.work-body", h("div.steps", steps.element), h("div.cost", cost)),
  );
  const cards = new Map();
  const drawBadge = redrawn(badge, () => outcomeBadge(request));
  const drawEffects = redrawn(effects, effectBadges);
  const drawAnswer = redrawn(answer, () => answerBody(request, preview));
  const drawCost = redrawn(cost, (...figures) => costBody(session, ...figures));
  let preview = "";
  let ended = false;
  let following = false;

  /** An ended request never changes, so a slower reply from before its end is dropped. */
  function draw(latest = request) {
    if (ended) return;
    request = latest;
    drawBadge(request.status);
    drawEffects(request.effects);
    drawAnswer(request.status, request.effects, preview);
    drawCost(request.cost, request.budget);
    fill(total, `${spentUsd(request.cost.total)} · ${tokensInWords(request.cost.total)}`);
    request.approvals.forEach(drawApproval);
    if (request.finished_at) drawEnd();
  }

  function drawEnd() {
    ended = true;
    if (document.activeElement === cancel) focusOn(badge);
    const rating = mine && request.status === "completed" && feedback(session, request);
    const place = h("div.stack");
    fill(tools, rating?.buttons);
    fill(
      ending,
      drawnResults(request.results),
      fileList(session, request.files, t("files.produced")),
      place,
      rating?.panel,
    );
    onEnd(request, place);
  }

  function drawApproval(approval) {
    if (!cards.has(approval.id)) {
      cards.set(approval.id, approvalCard(session, approval, { signal, inConversation: true }));
      approvals.append(cards.get(approval.id).element);
    }
    cards.get(approval.id).update(approval);
  }

  const stop = async () => draw(await post(`${path}/cancel`));

  // The desk adds up the cost and works out the status, so the page asks and does not repeat its rules.
  const refresh = coalesced(REFRESH_MS, () => ended || get(path, {}, signal).then(draw, nextTime));
  const drawSteps = coalesced(0, () => work.open && steps.draw());
  const drawPreview = coalesced(50, draw);

  function onEvent(event) {
    if (event.type === "answer_delta") {
      preview = overwritten(preview, event);
      return drawPreview();
    }
    tree.add(event);
    drawSteps();
    if (ended) return;
    progress.add(event);
    if (event.approval) dispatchEvent(new Event("desk:approvals"));
    // What the supervisor said before it delegated was not the answer.
    if (event.type === "delegation") preview = "";
    if (event.type === "final") draw(event.request);
    else if (event.type !== "progress") refresh();
  }

  function listen() {
    if (following) return;
    following = true;
    const onConnection = (up) => fill(connection, !up && notice("warn", t("request.reconnecting")));
    const live = new AbortController();
    every(TICK_MS, AbortSignal.any([signal, live.signal]), drawSteps);
    follow(request.id, { signal, onEvent, onConnection })
      .catch((error) => errors.say(t("request.lost", { cause: error.message })))
      .finally(() => live.abort());
  }

  function ontoggle() {
    if (current) tab.set("steps", work.open);
    if (work.open) listen();
    drawSteps();
  }

  fill(tools, (mine || session.has("admin")) && cancel);
  draw();
  if (!ended && current) listen();
  else if (!ended) every(POLL_MS, signal, () => following || refresh());

  return h(
    "li.turn",
    { "data-place": current && "start" },
    h(
      "div.asked",
      h("p.asked-text", { lang: request.language }, request.text),
      fileList(session, request.attachments),
      h("p.eyebrow", request.caller, " · ", time(request.created_at)),
    ),
    h(
      "div.card.stack.answer",
      h("div.turn-head", h("h2.unseen", t("answer.title")), badge, effects, tools),
      errors.element,
      connection,
      answer,
      progress.element,
      ending,
      work,
    ),
    approvals,
  );
}

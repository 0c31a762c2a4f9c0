// One approval: who asked and in what words, exactly what will run, what to doubt, and the decision.

import { get, nextTime, post } from "../api/client.js";
import { fill, focusOn, h, redrawn, whenNear } from "../dom.js";
import { micros, relative, unmasked } from "../format.js";
import { named, t } from "../i18n.js";
import { fileList } from "../parts/files.js";
import { icon } from "../parts/icons.js";
import { riskBadge, statusBadge } from "../parts/labels.js";
import { effectBadge } from "../parts/outcome.js";
import { errorSlot, notice } from "../parts/states.js";
import { requestLink } from "../route.js";
import { pause } from "../timing.js";
import { choices, takeUnsentReason } from "./choices.js";
import { checkList, consequence, exactAction, particulars, summaryOf, warningList } from "./details.js";
import { documentPage } from "./page.js";

const EFFECT_POLLS_MS = [300, 1000, 2000, 4000, 8000, 15000, 30000];

export const isClean = (approval) =>
  approval.kind === "permission" && approval.checks.length > 0 && !approval.warnings.length;

/**
 * `update` takes a newer copy. The controls are drawn once, so that a refresh never wipes a half-written reason.
 * A conversation already shows the request's words, files and effects. `read` fetches a path, and cards may share one.
 */
export function approvalCard(session, first, { signal, inConversation = false, read = get, selector = null }) {
  const path = `approvals/${encodeURIComponent(first.id)}`;
  const requestPath = `requests/${encodeURIComponent(first.request_id)}`;
  const errors = errorSlot();
  const badge = h("span", { role: "status" });
  const [effect, words, details, ending] = [
    h("span.badges", { "aria-live": "polite" }),
    h("div"),
    h("div"),
    h("div.stack"),
  ];
  const controls = h("div.decision");
  const page = documentPage(first, path);
  const link = h(
    "a.approval-link",
    { href: requestLink(first.request_id) },
    t("approval.see_request"),
    icon("chevron"),
  );
  const element = h(
    "article.card.approval",
    h("div.approval-top", selector, badge, effect, riskBadge(first.risk), !inConversation && link),
    warningList(first.warnings),
    h(
      "div.approval-body",
      h(
        "div.stack",
        first.amount_micros !== null && h("p.amount", micros(first.amount_micros), " ", h("span", first.currency)),
        h("h2", unmasked(summaryOf(first))),
        ending,
        words,
        checkList(first),
        exactAction(session, first),
        details,
        !inConversation && fileList(session, first.attachments),
      ),
      page.element,
    ),
    controls,
    errors.element,
  );
  const drawDetails = redrawn(details, particulars);
  const drawEnding = redrawn(ending, consequence);
  let status = null;
  let replacing = false;
  /** The decision that was sent from here, until the desk is known to have refused it. */
  let sent = null;

  function update(approval) {
    // An approval closes once, so a copy that was fetched before the decision must not reopen it.
    if (status && status !== "pending" && approval.status === "pending") return;
    drawDetails(approval, relative(approval.expires_at));
    drawEnding(approval);
    replacing = Boolean(approval.edited_arguments) && !approval.replaced_by;
    if (approval.status === status) return;
    const hadFocus = controls.contains(document.activeElement);
    const watched = status === "pending";
    status = element.dataset.status = approval.status;
    fill(badge, statusBadge(approval.edited_arguments ? "edit" : (approval.decision ?? status)));
    fill(controls, status === "pending" && choices(session, approval, decide));
    if (hadFocus) focusOn(badge, { preventScroll: true });
    if (status === "pending") return;
    selector?.remove();
    tellIfOvertaken(approval);
    if (watched && !inConversation) showEffect(approval);
  }

  /** The desk answers 200 to a decision that is the same as the one it has, whoever took that one. */
  function tellIfOvertaken(approval) {
    const typed = takeUnsentReason(approval);
    const decision = approval.edited_arguments ? "edit" : approval.decision;
    const recorded =
      sent?.decision === decision && approval.decided_by === session.me.id && approval.reason === sent.reason;
    if (recorded || !(sent || typed)) return errors.say(null);
    const how = [named("status", decision ?? approval.status), approval.decided_by].filter(Boolean).join(" · ");
    const reason = sent?.reason ?? typed;
    errors.say([h("p", t("approval.overtaken", { how })), reason && h("p", t("approval.your_reason", { reason }))]);
  }

  /** Approved is not yet paid: the tool may still refuse. */
  async function showEffect(approval) {
    for (const ms of EFFECT_POLLS_MS) {
      await pause(ms);
      if (signal.aborted || drawEffect(approval, await get(requestPath, {}, signal).catch(nextTime))) return;
    }
  }

  /** An effect does not name its approval, so twins are told apart only when they ended alike. */
  function drawEffect(approval, request) {
    const alike = request?.effects.filter((each) => each.tool === approval.tool && each.summary === approval.summary);
    const [found] = alike ?? [];
    if (!found || found.status === "waiting" || alike.some((each) => each.status !== found.status)) return false;
    fill(effect, effectBadge(found));
    if (found.status === "refused") ending.append(notice("bad", found.reason));
    return true;
  }

  const refresh = () => get(path).then(update, nextTime);

  async function send(decision) {
    sent = { reason: null, ...decision };
    try {
      update(await post(path, sent));
    } catch (error) {
      await refresh();
      if (status !== "pending") return;
      if (error.passing) throw new Error(t("approval.unknown"), { cause: error });
      sent = null;
      throw error;
    } finally {
      dispatchEvent(new Event("desk:approvals"));
    }
  }

  const decide = (button, decision) => errors.attempt(button, () => send(decision));

  async function showRequest() {
    const request = await read(requestPath).catch(nextTime);
    const before = ({ text, question }) => [h("p", unmasked(text)), h("p.muted", t("approval.desk_asked", { question }))];
    const said = request
      ? h(
          "blockquote",
          { lang: request.language, tabindex: 0 },
          request.in_reply_to.map(before),
          h("p", unmasked(request.text)),
        )
      : h("p.muted", t("approval.no_words"));
    fill(words, h("p.eyebrow", t("approval.words", { id: first.requested_by })), said);
    if (first.status !== "pending") drawEffect(first, request);
  }

  update(first);
  whenNear(element, () => {
    if (!inConversation) showRequest();
    page.start();
  });
  const isPending = () => status === "pending";
  return { element, approval: first, update, refresh, decide, isPending, mayChange: () => isPending() || replacing };
}

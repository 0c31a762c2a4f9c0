// What can be done with a turn that has ended: reply, try again, and say whether it was right.

import { post } from "../api/client.js";
import { sender } from "../asking/send.js";
import { fill, focusOn, h } from "../dom.js";
import { t } from "../i18n.js";
import { field, form, select, valuesOf } from "../parts/fields.js";
import { icon } from "../parts/icons.js";
import { errorSlot } from "../parts/states.js";
import { repliesTo } from "./replies.js";

const COMMENT_CHARS = 2000;

/** For a thread's last turn. `box` is the composer under it. */
export function nextSteps(request, box) {
  const errors = errorSlot();
  const send = sender();
  function sending(label, fields) {
    const onclick = () => errors.attempt(button, () => send({ thread_id: request.thread_id, ...fields }));
    const button = h("button.button", { onclick }, label);
    return button;
  }
  const row = (label, ...buttons) =>
    h("div", h("div.buttons", { role: "group", "aria-label": label }, buttons), errors.element);

  if (request.outcome === "needs_input") {
    const replies = repliesTo(request.answer, request.language);
    return (
      replies.length > 0 &&
      row(
        t("turn.replies"),
        replies.map((text) => sending(text, { text })),
      )
    );
  }
  if (request.status === "completed") return null;
  // Sending it again could repeat a write.
  if (request.effects.some(({ status }) => ["done", "uncertain"].includes(status))) {
    return h("p.muted", t("turn.no_retry"));
  }
  const outOfBudget = request.error?.code === "budget_exceeded";
  const again = {
    text: request.text,
    attachments: request.attachments,
    carry_attachments: false,
    specialist: chosenSpecialist(request),
    budget: outOfBudget ? null : request.budget,
  };
  function change() {
    box.write(request.text);
    if (outOfBudget) box.showOptions();
  }
  return row(
    t("error.retry"),
    sending([icon("repeat"), t(outOfBudget ? "turn.retry_budget" : "error.retry")], again),
    h("button.button.quiet", { onclick: change }, t(outOfBudget ? "turn.change_budget" : "turn.change")),
  );
}

/** A delegation that the supervisor took no part in was the person's choice. */
const chosenSpecialist = ({ cost, delegations }) =>
  (cost.supervisor.model_calls === 0 && delegations.length === 1 && delegations[0].specialist) || null;

/** One press records the verdict. After a "wrong", the person may add why. */
export function feedback(session, request) {
  const errors = errorSlot();
  const said = h("span.muted", { role: "status" });
  const more = h("div");
  const record = (body) => post(`requests/${encodeURIComponent(request.id)}/feedback`, body);

  function verdict(right) {
    const name = right ? "right" : "wrong";
    const label = t(`feedback.${name}`);
    async function choose() {
      await record({ right });
      for (const each of buttons) each.ariaPressed = each === button;
      fill(said, t("feedback.thanks"));
      fill(more, !right && details());
    }
    const onclick = () => errors.attempt(button, choose);
    const attributes = { onclick, title: label, "aria-label": label, "aria-pressed": "false" };
    const button = h("button.button.quiet.square", attributes, icon(name));
    return button;
  }

  function details() {
    const specialists = [["", t("feedback.no_specialist")], ...session.specialists.map(({ name }) => [name, name])];
    const submit = h("button.button", t("feedback.add"));
    async function add() {
      const { specialist, comment } = valuesOf(element);
      await record({ right: false, specialist: specialist || null, comment: comment.trim() || null });
      focusOn(fill(said, t("feedback.added")));
      fill(more);
    }
    const element = form(
      ".inline-form",
      () => errors.attempt(submit, add),
      field(t("feedback.comment"), h("input", { name: "comment", maxlength: COMMENT_CHARS, autocomplete: "off" })),
      field(t("feedback.specialist"), select("specialist", specialists)),
      submit,
    );
    return element;
  }

  const buttons = [verdict(true), verdict(false)];
  return { buttons: [said, buttons], panel: [more, errors.element] };
}

// The controls that decide an approval, or why this person has none.

import { fill, h } from "../dom.js";
import { micros } from "../format.js";
import { t } from "../i18n.js";
import { field, form } from "../parts/fields.js";
import { icon } from "../parts/icons.js";
import { notice } from "../parts/states.js";
import { tab } from "../storage.js";
import { argumentFields } from "./edit.js";

const REASON_CHARS = 2000;
const UNCERTAIN_CHOICES = ["mark_done", "retry", "abandon"];

const unsentName = (approval) => `reason:${approval.id}`;

/** What was being typed when the approval closed. */
export function takeUnsentReason(approval) {
  const unsent = tab.get(unsentName(approval));
  tab.set(unsentName(approval), null);
  return unsent?.reason.trim();
}

export function choices(session, approval, decide) {
  const doubt = approval.kind === "uncertain" && notice("warn", t("approval.uncertain"));
  if (!approval.may_decide) return [doubt, h("p.muted", whyNot(session, approval))];
  return doubt ? [doubt, uncertainChoices(approval, decide)] : permissionChoices(session, approval, decide);
}

function whyNot({ me, has }, approval) {
  const isMe = (id) => id?.toLowerCase() === me.id.toLowerCase();
  if (!has("approver")) return t("approval.not_approver");
  if (!me.approves_own && [approval.requested_by, approval.requested_via].some(isMe)) return t("approval.own");
  if (!me.approves_own && approval.edited_by.some(isMe)) return t("approval.own_edit");
  const limit = me.mandate.max_amount_micros;
  const tooLarge = limit !== null && approval.amount_micros > limit;
  return tooLarge ? t("approval.over_limit", { limit: micros(limit) }) : t("approval.beyond_mandate");
}

/** What is typed is kept in the tab, so that it outlasts a reload. */
function reasonInput(approval, step, required) {
  const unsent = tab.get(unsentName(approval));
  const input = h("input", {
    value: unsent?.step === step && unsent.reason,
    required,
    pattern: required && ".*\\S.*",
    maxlength: REASON_CHARS,
    autocomplete: "off",
    oninput: () => tab.set(unsentName(approval), { step, reason: input.value }),
  });
  return input;
}

function permissionChoices(session, approval, decide) {
  const warned = approval.warnings.length > 0;
  const opener = (step, label) => h("button.button", { onclick: () => open(step) }, label);
  const atOnce = { onclick: () => decide(openers.approve, { decision: "approve" }) };
  const openers = {
    approve: warned
      ? opener("approve", t("approval.approve_anyway"))
      : h("button.button.primary", atOnce, icon("check"), t("approval.approve")),
    reject: opener("reject", t("approval.reject")),
    edit: approval.editable && opener("edit", t("approval.edit")),
  };
  const buttons = h("div.buttons", Object.values(openers));
  const panel = h("div", { hidden: true });

  function secondStep(step) {
    const edits = step === "edit" && argumentFields(session, approval);
    const reason = reasonInput(approval, step, true);
    const confirm = h(edits ? "button.button.primary" : "button.button.danger", t(`approval.confirm_${step}`));
    const decision = () => ({ decision: step, reason: reason.value.trim(), ...(edits && { arguments: edits.read() }) });
    const back = h("button.button.quiet", { type: "button", onclick: () => close(step) }, t("approval.back"));
    return form(
      ".inline-form",
      () => decide(confirm, decision()),
      { onkeydown: (event) => event.key === "Escape" && close(step) },
      edits?.element,
      field(t(`approval.why_${step}`), reason),
      h("div.buttons", confirm, back),
    );
  }

  function show(step) {
    fill(panel, step && secondStep(step));
    [buttons.hidden, panel.hidden] = [Boolean(step), !step];
  }

  function open(step) {
    show(step);
    panel.scrollIntoView({ block: "nearest" });
    panel.querySelector("input, select").focus();
  }

  function close(step) {
    takeUnsentReason(approval);
    show(null);
    openers[step].focus();
  }

  show(tab.get(unsentName(approval))?.step ?? null);
  return [buttons, panel];
}

function uncertainChoices(approval, decide) {
  const note = reasonInput(approval, "note", false);
  function choice(decision) {
    const onclick = () => decide(button, { decision, reason: note.value.trim() || null });
    const button = h("button.button", { onclick }, t(`approval.${decision}`));
    return h("li", button, h("p.muted", t(`approval.${decision}_hint`)));
  }
  return [field(t("approval.note"), note), h("ul.choices", UNCERTAIN_CHOICES.map(choice))];
}

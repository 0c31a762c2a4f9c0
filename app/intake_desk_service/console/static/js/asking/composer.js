// The box that a request or a follow-up is written in.

import { h } from "../dom.js";
import { readDecimal, readWhole } from "../figures.js";
import { t } from "../i18n.js";
import { field, figureInput, form, select, valuesOf } from "../parts/fields.js";
import { icon } from "../parts/icons.js";
import { errorSlot } from "../parts/states.js";
import { draftOf } from "./draft.js";
import { sender } from "./send.js";
import { fileTray } from "./tray.js";

/** `carried` are the files of the thread's last turn. */
export function composer({ session, signal, threadId = null, carried = [], label, placeholder = label }) {
  const draft = draftOf(session, threadId);
  const errors = errorSlot();
  const text = h("textarea", { rows: 1, placeholder, "aria-label": label, "data-first": !threadId }, draft.text);
  const tray = fileTray(draft, carried, { signal, lastResort: text });
  const picker = h("input", { type: "file", multiple: true, hidden: true });
  const options = optionsPanel(session, draft.options);
  const submit = h("button.button.primary", t("ask.send"), icon("send"));
  const attach = h(
    "button.button.quiet",
    { type: "button", onclick: () => picker.click() },
    icon("clip"),
    h("span", t("ask.attach")),
  );
  const box = form(
    threadId ? ".composer.compact" : ".composer",
    () => errors.attempt(submit, send),
    { oninput: keep, "data-drop": t("ask.drop") },
    text,
    h("div.composer-actions", picker, attach, options.toggle, submit),
    tray.list,
    options.panel,
  );
  const sendOff = sender(() => draft.clear());
  let offered = null;

  function keep() {
    draft.change({ text: text.value, options: valuesOf(box) });
  }

  async function send() {
    if (!text.value.trim()) {
      text.focus();
      throw new Error(t("ask.empty"));
    }
    if (!(await draft.uploaded())) return;
    const { specialist, usd, tokens } = valuesOf(box);
    const budget = { usd: readDecimal(usd), tokens: tokens.trim() ? Number(readWhole(tokens)) : null };
    await sendOff({
      text: text.value.trim(),
      ...tray.fields(),
      thread_id: threadId,
      specialist: specialist || null,
      budget: budget.usd === null && budget.tokens === null ? null : budget,
    });
  }

  function add(files) {
    errors.say(null);
    draft.attach([...files]);
  }

  text.addEventListener("keydown", (event) => {
    // A phone's keyboard has no other way to start a line.
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || matchMedia("(pointer: coarse)").matches) return;
    event.preventDefault();
    box.requestSubmit();
  });
  // A spreadsheet's cells come as both text and a picture, and the text is what was meant.
  text.addEventListener("paste", ({ clipboardData }) => clipboardData.getData("text") || add(clipboardData.files));
  picker.addEventListener("change", () => {
    add(picker.files);
    picker.value = "";
  });
  acceptDrops(box, signal, add);

  return {
    element: h("div", box, tray.refusals, errors.element),
    focus: () => text.focus({ preventScroll: true }),
    showOptions: () => options.open(true),
    /** Replaces what was offered before, but goes under what the person typed. */
    write(words) {
      const typed = (
        offered && text.value.endsWith(offered) ? text.value.slice(0, -offered.length) : text.value
      ).trim();
      text.value = typed ? `${typed}\n${words}` : words;
      offered = words;
      keep();
      text.focus();
    },
  };
}

function optionsPanel(session, values) {
  const specialists = [["", t("ask.any_specialist")], ...session.specialists.map(({ name }) => [name, name])];
  const limit = (name, read) => figureInput(read, { name, value: values[name], placeholder: t("ask.default") });
  const panel = h(
    "div.composer-options",
    field(t("specialist"), select("specialist", specialists, values.specialist)),
    field(t("ask.budget_usd"), limit("usd", readDecimal)),
    field(t("ask.budget_tokens"), limit("tokens", readWhole)),
  );
  const toggle = h(
    "button.button.quiet",
    { type: "button", onclick: () => open(panel.hidden) },
    icon("options"),
    h("span", t("ask.options")),
  );
  function open(shown) {
    panel.hidden = !shown;
    toggle.ariaExpanded = shown;
  }
  panel.addEventListener("invalid", () => open(true), true);
  open(Object.values(values).some(Boolean));
  return { panel, toggle, open };
}

/** Anywhere on the page, because a file that missed the box would replace the page. */
function acceptDrops(box, signal, add) {
  function onDrag(event) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    box.classList.toggle("dropping", event.type === "dragover" || event.relatedTarget !== null);
    if (event.type === "drop") add(event.dataTransfer.files);
  }
  for (const type of ["dragover", "dragleave", "drop"]) addEventListener(type, onDrag, { signal });
}

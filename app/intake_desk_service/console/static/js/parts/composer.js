// The box that a request or a follow-up is written in.

import { post } from "../api/client.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { requestLink } from "../route.js";
import { tab } from "../storage.js";
import { field, form, select, valuesOf } from "./fields.js";
import { fileTray } from "./files.js";
import { icon } from "./icons.js";
import { errorSlot } from "./states.js";

// Not crypto.randomUUID, which a page served over plain HTTP does not have.
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export function composer({ session, signal, threadId = null, label, placeholder = label }) {
  const draftName = `draft:${session.me.id}:${threadId}`;
  const draft = tab.get(draftName) ?? { text: "", files: [], options: {} };
  const errors = errorSlot();
  const tray = fileTray(draft.files, { onChange: keep, onError: errors.say });
  const text = h("textarea", { rows: 1, placeholder, "aria-label": label, "data-first": !threadId }, draft.text);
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
    tray.element,
    options.panel,
  );
  let last = {};

  function keep() {
    tab.set(draftName, { text: text.value, files: tray.stored(), options: valuesOf(box) });
  }

  async function send() {
    if (!text.value.trim()) {
      text.focus();
      throw new Error(t("ask.empty"));
    }
    await tray.settled();
    const { specialist, usd, tokens } = valuesOf(box);
    const body = {
      text: text.value.trim(),
      attachments: tray.stored().map((file) => file.id),
      thread_id: threadId,
      specialist: specialist || null,
      budget: usd || tokens ? { usd: usd || null, tokens: tokens ? Number(tokens) : null } : null,
    };
    // Sending the same again after a lost reply must not make a second request.
    if (last.body !== JSON.stringify(body)) last = { body: JSON.stringify(body), key: newKey() };
    const request = await post("requests", body, { Prefer: "respond-async", "Idempotency-Key": last.key });
    tab.set(draftName, null);
    location.hash = requestLink(request.id);
  }

  function add(files) {
    errors.say(null);
    tray.add(files);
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
    element: h("div", box, errors.element),
    write(words) {
      text.value = words;
      keep();
      text.focus();
    },
  };
}

function optionsPanel(session, values) {
  const specialists = [["", t("ask.any_specialist")], ...session.specialists.map(({ name }) => [name, name])];
  const limit = (name, step) =>
    h("input", { type: "number", name, min: 0, step, value: values[name], placeholder: t("ask.default") });
  const panel = h(
    "div.composer-options",
    field(t("specialist"), select("specialist", specialists, values.specialist)),
    field(t("ask.budget_usd"), limit("usd", "any")),
    field(t("ask.budget_tokens"), limit("tokens", 1)),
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
  return { panel, toggle };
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

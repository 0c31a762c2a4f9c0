// The files that will go with a request: those added to it, or else those that its thread carries along.

import { fill, h } from "../dom.js";
import { t } from "../i18n.js";
import { described } from "../parts/files.js";
import { icon } from "../parts/icons.js";
import { notice } from "../parts/states.js";

/** `lastResort` takes the keyboard when the last file is removed. */
export function fileTray(draft, carried, { signal, lastResort }) {
  const list = h("ul.files", { "aria-label": t("files.to_send") });
  const refusals = h("div.error-slot", { role: "alert" });
  const kept = () => carried.filter((file) => !draft.dropped.includes(file.id));

  function chip(file) {
    const remove = () =>
      carried.includes(file) ? draft.change({ dropped: [...draft.dropped, file.id] }) : draft.remove(file);
    return h(
      "li.file",
      file.id ? icon("file") : h("span.spinner"),
      described(file),
      h(
        "button.file-remove",
        { type: "button", "aria-label": t("files.remove", file), onclick: remove },
        icon("close"),
      ),
    );
  }

  function draw() {
    const buttons = () => [...list.querySelectorAll("button")];
    const focused = buttons().indexOf(document.activeElement);
    fill(list, (draft.files.length ? draft.files : kept()).map(chip));
    if (focused >= 0) (buttons()[focused] ?? buttons().at(-1) ?? lastResort).focus();
    const reasons = draft.refusals.map((refusal) => h("p", t("files.failed", refusal)));
    fill(refusals, reasons.length > 0 && notice("bad", reasons));
  }

  draft.addEventListener("files", draw, { signal });
  draw();
  return {
    list,
    refusals,
    /** The request's fields. The desk carries a thread's files along by itself, unless it is told not to. */
    fields() {
      const ids = (files) => files.map((file) => file.id);
      if (draft.files.length || kept().length === carried.length) return { attachments: ids(draft.stored) };
      return { attachments: ids(kept()), carry_attachments: false };
    },
  };
}

// Attachments: those being added to a request, and those that one already has.

import { download, get, nextTime, upload } from "../api/client.js";
import { fill, h } from "../dom.js";
import { bytes, unmasked } from "../format.js";
import { t } from "../i18n.js";
import { icon } from "./icons.js";
import { errorSlot } from "./states.js";

const MAX_ATTACHMENTS = 20;

const described = (file) => [h("span.file-name", unmasked(file.name)), h("span.muted", bytes(file.size))];

/** Uploads each file as it is added, so that a refusal shows before the request is sent. */
export function fileTray(initial, { onChange, onError }) {
  const element = h("ul.files", { "aria-label": t("files.label") });
  const entries = new Set();

  function show(file) {
    const entry = { file, chip: h("li.file") };
    function remove() {
      entries.delete(entry);
      entry.chip.remove();
      onChange();
    }
    const button = h(
      "button.file-remove",
      { type: "button", "aria-label": t("files.remove", file), onclick: remove },
      icon("close"),
    );
    fill(entry.chip, file.id ? icon("file") : h("span.spinner"), described(file), button);
    entries.add(entry);
    element.append(entry.chip);
    return { entry, remove };
  }

  function add(file) {
    if (entries.size >= MAX_ATTACHMENTS) return onError(t("files.too_many", { n: MAX_ATTACHMENTS }));
    const { entry, remove } = show(file);
    entry.sent = upload(file).then(
      (stored) => {
        entry.file = stored;
        entry.chip.firstChild.replaceWith(icon("file"));
        onChange();
      },
      (error) => {
        remove();
        entry.error = new Error(t("files.failed", { name: file.name, cause: error.message }));
        onError(entry.error.message);
      },
    );
  }

  initial.forEach(show);
  return {
    element,
    add: (files) => [...files].forEach(add),
    stored: () => [...entries].map((entry) => entry.file).filter((file) => file.id),
    /** Rejects if an upload under way fails, so that a request never leaves without a file that was meant for it. */
    async settled() {
      const waited = [...entries];
      await Promise.all(waited.map((entry) => entry.sent));
      const failed = waited.find((entry) => entry.error);
      if (failed) throw failed.error;
    },
  };
}

export function attachments(ids) {
  if (!ids.length) return null;
  const errors = errorSlot();
  function chip(id) {
    const path = `files/${encodeURIComponent(id)}`;
    let name = id;
    const save = () => errors.attempt(button, () => download(`${path}/content`, {}, name));
    const button = h(
      "button.file",
      { type: "button", title: t("files.download"), onclick: save },
      icon("download"),
      id,
    );
    get(path).then((file) => {
      name = file.name;
      fill(button, icon("download"), described(file));
    }, nextTime);
    return h("li", button);
  }
  return h("div", h("ul.files", { "aria-label": t("files.label") }, ids.map(chip)), errors.element);
}

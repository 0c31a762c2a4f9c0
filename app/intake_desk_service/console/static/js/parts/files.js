// Stored files: by name, and to download.

import { download, nextTime } from "../api/client.js";
import { fill, h } from "../dom.js";
import { bytes, unmasked } from "../format.js";
import { t } from "../i18n.js";
import { icon } from "./icons.js";
import { errorSlot } from "./states.js";

const FILE_ID = /\b(file_[0-9a-f]{30})\b/;

export const described = (file) => [h("span.file-name", unmasked(file.name)), h("span.muted", bytes(file.size))];

/** `files` are ids, or files as the desk describes them. */
export function fileList(session, files, label = t("files.label")) {
  if (!files.length) return null;
  const errors = errorSlot();
  function chip(given) {
    let file = given.id ? given : { id: given, name: given };
    const path = `files/${encodeURIComponent(file.id)}/content`;
    const save = () => errors.attempt(button, () => download(path, {}, file.name));
    const button = h("button.file", { type: "button", title: t("files.download"), onclick: save });
    const draw = (content) => fill(button, icon("download"), content);
    draw(given.id ? described(given) : t("files.unnamed"));
    if (!given.id) session.file(given).then((found) => draw(described((file = found))), nextTime);
    return h("li", button);
  }
  return h("div", h("ul.files", { "aria-label": label }, files.map(chip)), errors.element);
}

/** The text, with each upload's id replaced by its name once that is known. `exact` keeps the id beside it. */
export function withFileNames(session, text, { exact = false } = {}) {
  function name(id) {
    const node = document.createTextNode(id);
    const rename = (file) => (node.data = exact ? `${unmasked(file.name)} (${id})` : unmasked(file.name));
    session.file(id).then(rename, nextTime);
    return node;
  }
  return text.split(FILE_ID).map((piece, index) => (index % 2 ? name(piece) : piece));
}

// The page of the document that an approval is about, with the values that were read from it marked.

import { get } from "../api/client.js";
import { fill, h } from "../dom.js";
import { unmasked } from "../format.js";
import { named, t } from "../i18n.js";
import { errorSlot, notice } from "../parts/states.js";

const MARKED = ["issuer", "total", "iban"];

/** Drawing a page is work for the desk, so a closed approval's waits to be asked for. */
export function documentPage(approval, path) {
  const element = h("div.document");
  const errors = errorSlot();
  const sheet = h("div.stack");

  async function show(page) {
    const shown = await get(`${path}/page`, { page });
    const several = shown.marks.filter(({ field }) => field === "total").length > 1;
    const marks = shown.marks.filter((mark) => MARKED.includes(mark.field) && (!several || mark.page === shown.page));
    const label = t("page.label", { name: shown.document, page: shown.page, pages: shown.pages });
    const hadFocus = element.contains(document.activeElement);
    const paper = h(
      "button.paper",
      {
        onclick: () => (paper.ariaPressed = paper.ariaPressed !== "true"),
        "aria-pressed": "false",
        "aria-label": t("page.enlarge", { label }),
      },
      await picture(shown.image),
      marks.filter((mark) => mark.page === shown.page).map(box),
    );
    const turnTo = (number, words) => number >= 1 && number <= shown.pages && opener(number, words);
    const caption = ({ field, value, page: on }) =>
      h(
        "li",
        h("span.key.box"),
        named("field", field),
        " ",
        h("strong", unmasked(value)),
        on !== shown.page && t("page.on", { page: on }),
      );
    fill(
      sheet,
      several && notice("warn", t("page.several")),
      paper,
      h("ul.marks", marks.map(caption)),
      h(
        "div.pager",
        h("span.muted", label),
        turnTo(shown.page - 1, t("page.previous")),
        turnTo(shown.page + 1, t("page.next")),
      ),
    );
    if (hadFocus) paper.focus({ preventScroll: true });
  }

  function opener(page, words) {
    const button = h("button.button.quiet", { onclick: () => errors.attempt(button, () => show(page)) }, words);
    return button;
  }

  /** 404 means that it is about no document, and 422 that the document has no page to draw. */
  function offer(error) {
    if (error?.status === 404) return fill(element);
    if (error?.status === 422) return fill(element, h("p.muted", t("page.none")));
    fill(element, fill(sheet, opener(null, t("page.show"))), errors.element);
    errors.say(error?.message);
  }

  function start() {
    if (approval.status === "pending") show(null).then(() => fill(element, sheet, errors.element), offer);
    else if (approval.attachments.length || approval.document) offer();
  }

  return { element, start };
}

/** On a canvas, because the page's policy allows no image from memory. */
async function picture(base64) {
  const bitmap = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]));
  const canvas = h("canvas", { vars: { ratio: bitmap.width / bitmap.height } });
  // Drawn at the size that it is shown at: a browser shrinks a canvas coarsely, and small figures could not be read.
  new ResizeObserver(() => {
    canvas.width = canvas.clientWidth * devicePixelRatio;
    canvas.height = canvas.clientHeight * devicePixelRatio;
    const pen = Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high" });
    pen.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  }).observe(canvas);
  return canvas;
}

function box({ field, box: [left, top, right, bottom] }) {
  return h("span.box", { title: named("field", field), vars: { left, top, right, bottom } });
}

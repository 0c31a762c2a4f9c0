// A request's answer, or what stands in its place until there is one.

import { h } from "../dom.js";
import { named, t } from "../i18n.js";
import { effectList } from "../parts/outcome.js";
import { notice } from "../parts/states.js";
import { markdown } from "./markdown.js";

/** `answer_delta` counts code points, and a JavaScript string does not. */
export const overwritten = (preview, { offset, text }) => [...preview].slice(0, offset).join("") + text;

/** The text, with each of `figures` marked where it stands alone and not inside a longer one. */
function marked(text, figures) {
  if (!figures.length) return text;
  const choices = figures
    .toSorted((a, b) => b.length - a.length)
    .map((figure) => figure.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"));
  const pattern = new RegExp(`(?<!\\d[.,]?(?=\\d))(${choices.join("|")})(?!(?<=\\d)[.,]?\\d)`);
  return text
    .split(pattern)
    .map((piece, index) => (index % 2 ? h("mark", { title: t("answer.unverified") }, piece) : piece));
}

export function answerBody(request, preview) {
  const { status, answer, unverified_figures: figures, unhandled, effects, error, language: lang } = request;
  if (!request.finished_at) {
    const waiting = h("p.waiting", status !== "awaiting_approval" && h("span.spinner"), t(`answer.${status}`));
    return [preview ? h("div.prose.preview", { lang }, markdown(preview)) : waiting, effectList(effects)];
  }
  const leftOut = ({ text, reason }) => h("li", h("q", text), " ", reason);
  return [
    answer &&
      h(
        "div.prose",
        { lang },
        markdown(answer, (text) => marked(text, figures)),
      ),
    figures.length > 0 && notice("warn", t("answer.figures", { n: figures.length, figures: figures.join(" · ") })),
    request.outcome === "partial" &&
      unhandled.length > 0 &&
      notice("warn", h("strong", t("answer.left_out")), h("ul.left-out", { lang }, unhandled.map(leftOut))),
    status === "failed" && notice("bad", h("strong", named("failure", error.code)), h("p", error.message)),
    status === "cancelled" && notice("plain", t("answer.cancelled")),
    effectList(effects),
  ];
}

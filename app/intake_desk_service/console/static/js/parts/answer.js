// A request's answer, or what stands in its place until there is one.

import { h } from "../dom.js";
import { named, t } from "../i18n.js";
import { notice } from "./states.js";

/** `answer_delta` counts code points, and a JavaScript string does not. */
export const overwritten = (preview, { offset, text }) => [...preview].slice(0, offset).join("") + text;

/** The text, with each of `figures` marked where it stands alone and not inside a longer one. */
export function marked(text, figures) {
  if (!figures.length) return text;
  const choices = figures
    .toSorted((a, b) => b.length - a.length)
    .map((figure) => figure.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"));
  const pattern = new RegExp(`(?<!\\d[.,]?(?=\\d))(${choices.join("|")})(?!(?<=\\d)[.,]?\\d)`);
  return text
    .split(pattern)
    .map((piece, index) => (index % 2 ? h("mark", { title: t("answer.unverified") }, piece) : piece));
}

export function answerBody({ status, answer, unverified_figures: figures, error, language }, preview) {
  const waiting = ["queued", "running", "awaiting_approval"].includes(status);
  if (waiting && preview) return h("p.prose.preview", { lang: language }, preview);
  if (waiting) return h("p.waiting", status !== "awaiting_approval" && h("span.spinner"), t(`answer.${status}`));
  return [
    answer && h("p.prose", { lang: language }, marked(answer, figures)),
    figures.length > 0 && notice("warn", t("answer.figures", { n: figures.length, figures: figures.join(" · ") })),
    status === "failed" &&
      notice("bad", h("strong", named("failure", error.code)), h("p", error.message), h("p", nextStep(error.code))),
    status === "cancelled" && notice("plain", t("answer.cancelled")),
  ].filter(Boolean);
}

const nextStep = (code) => t(code === "budget_exceeded" ? "answer.raise_budget" : "answer.try_again");

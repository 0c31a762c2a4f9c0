// The specialists, with their tools, risk and health.

import { get } from "../api/client.js";
import { h } from "../dom.js";
import { language, named, t } from "../i18n.js";
import { examplesOf } from "../parts/examples.js";
import { icon } from "../parts/icons.js";
import { pageHead, riskBadge, specialistTag, statusBadge } from "../parts/labels.js";
import { empty, notice } from "../parts/states.js";

const EXAMPLES = 3;

const exampleList = (texts) =>
  texts.length > 0 &&
  h(
    "ul.quoted",
    { "aria-label": t("specialists.examples") },
    texts.map((text) => h("li", h("q", text))),
  );

export async function specialistsView({ session, signal }) {
  const { items } = await get("specialists", {}, signal);
  return h(
    "div.page",
    pageHead(t("nav.specialists"), t("specialists.lead")),
    items.length
      ? items.map((each) => card(session, each))
      : empty("specialists", t("specialists.none"), t("specialists.none_hint")),
  );
}

function card(session, specialist) {
  const { name, description, about, kind, risk, health, problem, tools } = specialist;
  return h(
    "article.card.specialist",
    h(
      "div.stack",
      h("h2", specialistTag(session, name)),
      h("p.muted", about?.[language()] ?? description),
      h("p.badges", statusBadge(health), h("span.badge.plain", named("kind", kind)), riskBadge(risk)),
      health === "down" && notice("bad", h("p", t("specialists.down_hint")), h("p", { lang: "en" }, problem)),
      exampleList(examplesOf(specialist, EXAMPLES)),
    ),
    tools.length
      ? h("ul.tools", { "aria-label": t("specialists.tools") }, tools.map(tool))
      : h("p.muted", t("specialists.no_tools")),
  );
}

/** A tool's description and parameters are written for a model, in one language. People get its examples first. */
function tool({ name, description, risk, idempotent, parameters, examples, needs_approval: waits }) {
  const phrases = examplesOf({ examples }, EXAMPLES);
  const required = Array.isArray(parameters.required) ? parameters.required : [];
  const parameter = ([key, schema]) =>
    h(
      "div",
      h("dt", h("code", key)),
      h(
        "dd",
        `${schema?.description ?? schema?.type ?? ""}`,
        !required.includes(key) && h("em", ` ${t("specialists.optional")}`),
      ),
    );
  const listed = Object.entries(parameters.properties ?? {});
  return h(
    "li",
    h(
      "details",
      h(
        "summary",
        icon("chevron"),
        h("code", name),
        h("span.tool-hint", phrases.length ? h("q", phrases[0]) : description),
        h("span.badges", waits && h("span.badge.warn", t("specialists.waits")), riskBadge(risk)),
      ),
      h(
        "div.tool-detail",
        exampleList(phrases),
        risk !== "read" && waits === false && h("p", t("specialists.runs_at_once")),
        risk !== "read" && h("p", t(idempotent ? "specialists.idempotent" : "specialists.not_idempotent")),
        h("p.eyebrow", t("specialists.for_the_model")),
        h("p", description),
        listed.length > 0 && h("dl.facts", listed.map(parameter)),
      ),
    ),
  );
}

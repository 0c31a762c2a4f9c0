// The specialists, with their tools, risk and health.

import { get } from "../api/client.js";
import { h } from "../dom.js";
import { named, t } from "../i18n.js";
import { icon } from "../parts/icons.js";
import { pageHead, riskBadge, specialistTag, statusBadge } from "../parts/labels.js";
import { empty, notice } from "../parts/states.js";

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

function card(session, { name, description, kind, risk, health, problem, tools }) {
  return h(
    "article.card.specialist",
    h(
      "div.stack",
      h("h2", specialistTag(session, name)),
      h("p.muted", description),
      h("p.badges", statusBadge(health), h("span.badge.plain", named("kind", kind)), riskBadge(risk)),
      health === "down" && notice("bad", h("p", problem), h("p", t("specialists.down_hint"))),
    ),
    tools.length
      ? h("ul.tools", { "aria-label": t("specialists.tools") }, tools.map(tool))
      : h("p.muted", t("specialists.no_tools")),
  );
}

function tool({ name, description, risk, idempotent, parameters }) {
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
      h("summary", icon("chevron"), h("code", name), h("span.tool-hint", description), riskBadge(risk)),
      h(
        "div.tool-detail",
        h("p", description),
        listed.length > 0 && h("dl.facts", listed.map(parameter)),
        risk !== "read" && h("p.muted", t(idempotent ? "specialists.idempotent" : "specialists.not_idempotent")),
      ),
    ),
  );
}

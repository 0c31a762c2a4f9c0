// The first page: a box to ask in, and things to try.

import { composer } from "../asking/composer.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { examplesOf } from "../parts/examples.js";
import { icon } from "../parts/icons.js";
import { specialistTag } from "../parts/labels.js";

const SPECIALISTS_SHOWN = 6;
const EXAMPLES_EACH = 2;

export function askView({ session, signal }) {
  const box = composer({ session, signal, label: t("ask.label"), placeholder: t("ask.placeholder") });
  const example = (text) =>
    h("li", h("button.example", { onclick: () => box.write(text) }, h("span", text), icon("send")));
  const group = (heading, texts) => h("div.example-group", h("h3", heading), h("ul", texts.map(example)));
  const offered = offers(session);
  const pair = [offered.at(0), offered.at(-1)];
  return h(
    "div.ask",
    h("header.hero", h("h1", t("ask.title")), h("p", t("ask.lead"))),
    box.element,
    offered.length > 0 &&
      h(
        "section.examples",
        h("h2", t("ask.examples")),
        offered.length > 1 &&
          group(
            [pair.map(({ tag }) => tag()), h("span.muted", t("ask.together"))],
            [pair.map(({ texts }) => sentence(texts[0])).join(" ")],
          ),
        h(
          "div.example-groups",
          offered.map(({ tag, texts }) => group(tag(), texts)),
        ),
      ),
  );
}

const sentence = (text) => (/[.?!]$/.test(text) ? text : `${text}.`);

/** A remote desk may have the same examples as a specialist here; each is shown once. */
function offers(session) {
  const shown = new Set();
  return session.specialists
    .filter((each) => each.health === "up")
    .map((each) => ({
      tag: () => specialistTag(session, each.name),
      texts: examplesOf(each, EXAMPLES_EACH).filter((text) => !shown.has(text) && shown.add(text)),
    }))
    .filter(({ texts }) => texts.length)
    .slice(0, SPECIALISTS_SHOWN);
}

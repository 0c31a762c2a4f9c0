// The tree of steps, each with its time bar. Rows are updated in place, so that what is open or focused stays so.

import { deskNow } from "../api/client.js";
import { fill, h, redrawn, setVars } from "../dom.js";
import { duration } from "../format.js";
import { t } from "../i18n.js";
import { withFileNames } from "../parts/files.js";
import { icon } from "../parts/icons.js";
import { statusBadge } from "../parts/labels.js";
import { stepDetail } from "./detail.js";
import { timeScale } from "./scale.js";
import { isWaiting, lengthOf, slowestOf } from "./tree.js";

const TITLES = {
  supervisor: () => [t("cost.supervisor")],
  delegation: ({ event }) => [event.specialist, event.question],
  model: ({ event }) => [t("steps.model"), event.model],
  tool: ({ event }) => [
    event.tool,
    Object.values(event.arguments)
      .flat()
      .filter((value) => typeof value !== "object")
      .join(", ")
      .slice(0, 200),
  ],
  approval: () => [t("steps.approval")],
};
const UNREMARKABLE = ["running", "completed"];

export function timeline(session, tree) {
  const list = h("ul.timeline");
  const footnote = h("p.footnote", { hidden: true }, t("steps.shortened"));
  const rows = new Map();

  function draw() {
    const now = Math.max(deskNow(), ...tree.steps.map((step) => step.end ?? step.start));
    const scale = timeScale(tree.steps, now);
    const slowest = tree.root.end && slowestOf(tree.steps);
    for (const step of tree.steps) {
      if (!rows.has(step)) {
        const parent = rows.get(step.parent);
        rows.set(step, stepRow(session, step, parent ? parent.depth + 1 : 0));
        (parent?.children() ?? list).append(rows.get(step).element);
      }
      rows.get(step).update(scale.span(step), lengthOf(step, now), step === slowest);
    }
    footnote.hidden = !scale.shortened;
  }

  return { element: h("div", list, footnote), draw };
}

function stepRow(session, step, depth) {
  const [name, hint = ""] = TITLES[step.kind](step);
  const flags = h("span.step-flags");
  const bar = h("span.step-bar");
  const took = h("span.step-time");
  const body = h("div.step-detail");
  const label = h(
    "span.step-label",
    icon("chevron"),
    h("span.step-name", name),
    h("span.step-hint", withFileNames(session, hint)),
    flags,
  );
  const details = h("details", { ontoggle: drawOpen }, h("summary", label, h("span.step-track", bar), took), body);
  const element = h(`li.step.step-${step.kind}`, { vars: { depth, tone: session.tone(step.specialist) } }, details);
  const drawFlags = redrawn(flags, (status, slowest) => [
    !UNREMARKABLE.includes(status) && statusBadge(status),
    slowest && h("span.badge.plain", t("steps.slowest")),
  ]);
  const drawDetail = redrawn(body, () => stepDetail(session, step));
  let children = null;

  function drawOpen() {
    if (details.open) drawDetail(step.status);
  }

  return {
    element,
    depth,
    children: () => (children ??= element.appendChild(h("ul"))),
    update(span, length, slowest) {
      element.dataset.status = isWaiting(step) ? "pending" : step.status;
      setVars(bar, span);
      if (took.textContent !== duration(length)) fill(took, duration(length));
      drawFlags(step.status, slowest);
      drawOpen();
    },
  };
}

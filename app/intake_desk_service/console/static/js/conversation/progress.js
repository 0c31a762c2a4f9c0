// How far each long tool call has come.

import { h, setVars } from "../dom.js";
import { t } from "../i18n.js";

export function progressBars() {
  const element = h("div.stack");
  const bars = new Map();

  function add(event) {
    const call = `${event.delegation_id}/${event.call_id}`;
    if (event.type === "progress") {
      if (!bars.has(call)) bars.set(call, element.appendChild(bar(event.tool)));
      advance(bars.get(call), event);
    } else if (event.type === "tool_result") {
      bars.get(call)?.remove();
      bars.delete(call);
    } else if (event.type === "final") {
      element.replaceChildren();
    }
  }

  return { element, add };
}

const bar = (tool) =>
  h(
    "div",
    { role: "progressbar", "aria-label": tool },
    h("p.budget-line", h("code", tool), h("span.muted")),
    h("div.meter"),
  );

function advance(element, { done, total }) {
  const words = t("turn.progress", { done, total });
  Object.assign(element, { ariaValueNow: done, ariaValueMax: total, ariaValueText: words });
  element.querySelector(".muted").textContent = words;
  setVars(element, { share: total ? Math.min(done / total, 1) : 0 });
}

// Where a moment falls across the timeline.

import { isWork } from "./tree.js";

/** The most room that a wait gets, as a share of the time spent working. */
const WAIT_SHARE = 0.25;

/** Time runs evenly, except while only a person is awaited: an hour of that would flatten every other bar. */
export function timeScale(steps, now) {
  const endOf = (step) => step.end ?? now;
  const moments = [...new Set(steps.flatMap((step) => [step.start, endOf(step)]))].sort((a, b) => a - b);
  const waits = steps.filter((step) => step.kind === "approval");
  const work = steps.filter(isWork);
  const stretches = moments.slice(1).map((to, index) => {
    const from = moments[index];
    const covers = (step) => step.start <= from && endOf(step) >= to;
    return { length: to - from, idle: waits.some(covers) && !work.some(covers) };
  });
  const longest = WAIT_SHARE * stretches.reduce((sum, { length, idle }) => sum + (idle ? 0 : length), 0);
  const places = new Map([[moments[0], 0]]);
  let width = 0;
  stretches.forEach(({ length, idle }, index) => {
    width += idle ? Math.min(length, longest) : length;
    places.set(moments[index + 1], width);
  });
  return {
    shortened: stretches.some(({ length, idle }) => idle && length > longest),
    span: (step) => ({ from: places.get(step.start) / (width || 1), to: places.get(endOf(step)) / (width || 1) }),
  };
}

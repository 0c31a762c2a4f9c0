// Line icons on a 24-unit grid. They are decoration: the words are always beside them.

import { svg } from "../dom.js";

const RING = "M12 3a9 9 0 1 0 0 18a9 9 0 0 0 0-18";
const PATHS = {
  ask: "M5 4.5h14a2 2 0 0 1 2 2v8.5a2 2 0 0 1-2 2h-7l-4.5 3.5V17H5a2 2 0 0 1-2-2V6.5a2 2 0 0 1 2-2",
  approvals: "M12 3l7.5 3v5.5c0 4.5-3 7.8-7.5 9.5c-4.5-1.7-7.5-5-7.5-9.5V6zM9 12l2.2 2.2L15.2 10",
  clock: `${RING}M12 7.5V12l3 2`,
  spend: "M5 20v-7M12 20V4M19 20V9",
  specialists: "M9 3h6v5H9zM3 16h6v5H3zM15 16h6v5h-6zM12 8v4M6 16v-4h12v4",
  sun: "M12 8a4 4 0 1 0 0 8a4 4 0 0 0 0-8M12 2.5v2M12 19.5v2M2.5 12h2M19.5 12h2M5.3 5.3l1.4 1.4M17.3 17.3l1.4 1.4M5.3 18.7l1.4-1.4M17.3 6.7l1.4-1.4",
  moon: "M20 14.5A8.5 8.5 0 0 1 9.5 4A8.5 8.5 0 1 0 20 14.5",
  clip: "M19.5 11.5l-7.4 7.4a4.8 4.8 0 0 1-6.8-6.8l7.8-7.8a3.2 3.2 0 0 1 4.5 4.5l-7.7 7.7a1.6 1.6 0 0 1-2.3-2.3l7-7",
  options: "M4 7h9M17 7h3M4 17h3M11 17h9M15 5a2 2 0 1 0 0 4a2 2 0 0 0 0-4M9 15a2 2 0 1 0 0 4a2 2 0 0 0 0-4",
  send: "M5 12h14M13 6l6 6l-6 6",
  close: "M6 6l12 12M18 6L6 18",
  check: "M5 12.5l4.5 4.5L19 7.5",
  chevron: "M9.5 6l6 6l-6 6",
  file: "M6 3h8l5 5v13H6zM13.5 3v5.5H19",
  link: "M10 14a4 4 0 0 0 5.7 0l3.3-3.3a4 4 0 0 0-5.7-5.7l-1 1M14 10a4 4 0 0 0-5.7 0L5 13.3A4 4 0 0 0 10.7 19l1-1",
  download: "M12 4v11M7.5 11l4.5 4.5l4.5-4.5M5 20h14",
  alert: `${RING}M12 7.5v5.5M12 16.4v.1`,
  search: "M10.5 4a6.5 6.5 0 1 0 0 13a6.5 6.5 0 0 0 0-13M15.5 15.5L20 20",
  repeat: "M4 11V9a3 3 0 0 1 3-3h13M17 3l3 3l-3 3M20 13v2a3 3 0 0 1-3 3H4M7 21l-3-3l3-3",
  warning: "M12 3.5L2.5 20h19zM12 10v4.5M12 17.3v.1",
  right: "M7 11l4-7.5c1.7 0 2.7 1.3 2.4 3L13 9.5h5.5a2 2 0 0 1 2 2.4l-1.3 6.5a2 2 0 0 1-2 1.6H7zM7 11H3.5v9H7",
  wrong: "M17 13l-4 7.5c-1.7 0-2.7-1.3-2.4-3l.4-3H5.5a2 2 0 0 1-2-2.4l1.3-6.5a2 2 0 0 1 2-1.6H17zM17 13h3.5V4H17",
  leave: "M10 4H5v16h5M10 12h10M16 8l4 4l-4 4",
};

export function icon(name) {
  return svg(`svg.icon.icon-${name}`, { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: PATHS[name] }));
}

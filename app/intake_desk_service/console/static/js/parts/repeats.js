// How often a schedule repeats: chosen in a form and told in words, with cron for whatever these do not cover.

import { h } from "../dom.js";
import { locale, t } from "../i18n.js";
import { field, select } from "./fields.js";

const REPEATS = ["weekdays", "daily", "weekly", "monthly", "hourly", "cron"];
const A_SUNDAY = Date.UTC(2023, 0, 1);
const DAY_MS = 86400000;

const weekday = (index) =>
  new Date(A_SUNDAY + index * DAY_MS).toLocaleDateString(locale(), { weekday: "long", timeZone: "UTC" });

/** Only the fields that the choice needs are shown. */
export function repeatFields() {
  const days = [1, 2, 3, 4, 5, 6, 0].map((index) => [index, weekday(index)]);
  const repeat = field(
    t("schedules.repeat"),
    select(
      "repeat",
      REPEATS.map((each) => [each, t(`repeat.${each}`)]),
    ),
  );
  const neededBy = new Map([
    [field(t("schedules.weekday"), select("weekday", days)), ["weekly"]],
    // No later, or some months would be skipped.
    [
      field(t("schedules.day"), h("input", { type: "number", name: "day", min: 1, max: 28, value: 1, required: true })),
      ["monthly"],
    ],
    [
      field(t("schedules.time"), h("input", { type: "time", name: "time", value: "08:00", required: true })),
      REPEATS.slice(0, 4),
    ],
    [
      field("Cron", h("input", { name: "cron", placeholder: "30 8 * * 1-5", required: true, autocomplete: "off" })),
      ["cron"],
    ],
  ]);
  function showNeeded() {
    for (const [element, repeats] of neededBy) {
      element.hidden = element.control.disabled = !repeats.includes(repeat.control.value);
    }
  }
  repeat.addEventListener("change", showNeeded);
  showNeeded();
  return [repeat, ...neededBy.keys()];
}

export function cronOf({ repeat, weekday: index, day, time, cron }) {
  if (repeat === "cron") return cron.trim();
  if (repeat === "hourly") return "0 * * * *";
  const [hour, minute] = time.split(":").map(Number);
  const days = { daily: "* * *", weekdays: "* * 1-5", weekly: `* * ${index}`, monthly: `${Number(day)} * *` };
  return `${minute} ${hour} ${days[repeat]}`;
}

export function cronInWords(cron) {
  if (cron === "0 * * * *") return t("repeat.hourly");
  const [, minute, hour, day, index] = cron.match(/^(\d+) (\d+) (\*|\d+) \* (\*|\d|1-5)$/) ?? [];
  if (!minute || (day !== "*" && index !== "*")) return h("code", cron);
  const time = new Date(Date.UTC(2023, 0, 1, hour, minute)).toLocaleTimeString(locale(), {
    timeStyle: "short",
    timeZone: "UTC",
  });
  if (day !== "*") return t("repeat.on_day", { day, time });
  if (/^\d$/.test(index)) return t("repeat.on_weekday", { weekday: weekday(index), time });
  return `${t(index === "*" ? "repeat.daily" : "repeat.weekdays")}, ${time}`;
}

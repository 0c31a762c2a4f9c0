// Requests that repeat.

import { get, post, send } from "../api/client.js";
import { fill, focusOn, h } from "../dom.js";
import { opening, relative, timezone } from "../format.js";
import { t } from "../i18n.js";
import { field, form, select, valuesOf } from "../parts/fields.js";
import { facts, pageHead, statusBadge, time } from "../parts/labels.js";
import { cronInWords, cronOf, repeatFields } from "../parts/repeats.js";
import { empty, errorSlot, notice, showMore } from "../parts/states.js";
import { requestLink } from "../route.js";

export async function schedulesView({ session, signal }) {
  const list = h("div.stack");
  const none = empty("repeat", t("schedules.none"), t("schedules.none_hint"));
  let cursor = null;

  async function load() {
    const page = await get("schedules", { cursor }, signal);
    list.append(...page.items.map((schedule) => card(session, schedule)));
    none.hidden = list.children.length > 0;
    return (cursor = page.next_cursor);
  }

  function onCreated(schedule) {
    list.prepend(card(session, schedule));
    none.hidden = true;
    focusOn(list.firstChild);
  }

  const more = showMore(list, load);
  more.offer(await load());
  return h(
    "div.page.medium",
    pageHead(t("nav.schedules"), t("schedules.lead")),
    session.has("requester") && newSchedule(onCreated),
    list,
    more.element,
    none,
  );
}

function newSchedule(onCreated) {
  const errors = errorSlot();
  const text = h("input", { name: "text", required: true, autocomplete: "off", placeholder: t("schedules.example") });
  const zones = [...new Set([timezone(), "UTC", ...Intl.supportedValuesOf("timeZone")])].map((zone) => [zone, zone]);
  const submit = h("button.button.primary", t("schedules.create"));
  async function create() {
    const values = valuesOf(element);
    onCreated(await post("schedules", { text: values.text.trim(), cron: cronOf(values), timezone: values.timezone }));
    text.value = "";
  }
  const element = form(
    ".card.stack",
    () => errors.attempt(submit, create),
    field(t("schedules.text"), text),
    h("div.inline-form.schedule-fields", repeatFields(), field(t("schedules.zone"), select("timezone", zones)), submit),
    errors.element,
  );
  return element;
}

function card(session, first) {
  const path = `schedules/${encodeURIComponent(first.id)}`;
  const errors = errorSlot();
  const [badge, details, buttons] = [h("span", { role: "status" }), h("div.stack"), h("div.buttons")];
  const mayChange = first.owner === session.me.id || session.has("admin");

  function action(selector, label, act) {
    const button = h(selector, { onclick: () => errors.attempt(button, act) }, label);
    return button;
  }

  function offer(...controls) {
    const hadFocus = buttons.contains(document.activeElement);
    fill(buttons, mayChange && controls);
    if (hadFocus) focusOn(buttons.firstChild ?? badge);
  }

  function draw(schedule) {
    const { status, next_run_at: next, last_request_id: last } = schedule;
    const verb = { active: "pause", paused: "resume" }[status];
    const confirm = () =>
      offer(
        action("button.button", t("approval.back"), () => draw(schedule)),
        action("button.button.danger", t("schedules.confirm_delete"), remove),
      );
    fill(badge, statusBadge(status));
    fill(
      details,
      facts(
        [t("schedules.repeat"), [cronInWords(schedule.cron), " · ", schedule.timezone]],
        [t("schedules.next"), next && [relative(next), " · ", h("span.muted", time(next))]],
        [t("schedules.last"), last && h("a", { href: requestLink(last) }, time(schedule.last_run_at))],
        [t("schedules.owner"), schedule.owner],
      ),
      schedule.problem && notice("bad", schedule.problem),
    );
    offer(
      verb && action("button.button", t(`schedules.${verb}`), async () => draw(await post(`${path}/${verb}`))),
      action("button.button.quiet", t("schedules.delete"), confirm),
    );
  }

  async function remove() {
    await send(path, { method: "DELETE" });
    fill(badge, statusBadge("deleted"));
    fill(details);
    offer();
  }

  draw(first);
  return h(
    "article.card.stack",
    h("div.schedule-head", h("h2", opening(first.text, 300)), badge),
    details,
    buttons,
    errors.element,
  );
}

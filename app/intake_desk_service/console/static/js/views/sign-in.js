// Asks for a key, when the desk wants credentials and no gateway gave any.

import { h } from "../dom.js";
import { t } from "../i18n.js";
import { field, form } from "../parts/fields.js";
import { errorSlot } from "../parts/states.js";

export function signInView({ refusal, onKey }) {
  const errors = errorSlot();
  const key = h("input", {
    type: "password",
    required: true,
    autocomplete: "off",
    spellcheck: "false",
    "data-first": true,
  });
  const submit = h("button.button.primary", t("sign_in.title"));
  function signIn() {
    const given = key.value.trim().replace(/^Bearer\s+/i, "");
    // Anything else cannot travel in a header, and fetch would report it as a network failure.
    if (!/^[!-~]+$/.test(given)) throw new Error(t("sign_in.malformed"));
    return onKey(given);
  }
  errors.say(refusal && `${t("sign_in.refused")} ${refusal}`);
  return form(
    ".card.stack.sign-in",
    () => errors.attempt(submit, signIn),
    h("h1", t("sign_in.title")),
    h("p.muted", t("sign_in.lead")),
    field(t("sign_in.key"), key),
    errors.element,
    submit,
    h("p.footnote", t("sign_in.no_key"), " ", h("code", "desk keys create"), ". ", t("sign_in.gateway")),
  );
}

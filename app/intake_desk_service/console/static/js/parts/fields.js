// Form controls with their labels.

import { h } from "../dom.js";
import { t } from "../i18n.js";
import { icon } from "./icons.js";

export const field = (label, control) => h("label.field", h("span", label), control);

/** `options` are [value, text] pairs. */
export function select(name, options, chosen) {
  const option = ([value, text]) => h("option", { value, selected: value === chosen }, text);
  return h("div.select", h("select", { name }, options.map(option)), icon("chevron"));
}

export function segmented(name, label, options, chosen) {
  const choice = ([value, text]) =>
    h("label", h("input", { type: "radio", name, value, checked: value === chosen }), h("span", text));
  return h("div.segmented", { role: "radiogroup", "aria-label": label }, options.map(choice));
}

/** A text field for a figure. `read` is from figures.js; what it cannot read stops the form. */
export function figureInput(read, attributes) {
  const input = h("input", { inputmode: "decimal", autocomplete: "off", oninput: check, ...attributes });
  function check() {
    input.setCustomValidity(input.value.trim() && read(input.value) === null ? t("error.figure") : "");
  }
  check();
  return input;
}

export const valuesOf = (form) => Object.fromEntries(new FormData(form));

/** The page's policy forbids a form to navigate, so every one is handled here. */
export function form(selector, onSubmit, ...children) {
  const element = h(`form${selector}`, ...children);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    onSubmit(event);
  });
  return element;
}

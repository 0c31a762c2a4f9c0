// Which examples to show. The list also trains the built-in model, so it is long, and its front is for people.

import { language } from "../i18n.js";

const FRONT = 6;
const SPANISH = /[¿¡ñáéíóú]|(?<![\w-])(?:de|del|el|la|los|las|que|en|un|una|por|para|con|mi|este|esta|y)(?![\w-])/gi;
const ENGLISH = /(?<![\w-])(?:the|is|are|of|what|why|how|which|to|from|in|for|with|my|this|and)(?![\w-])/gi;

const languageOf = (text) => ((text.match(SPANISH) ?? []).length > (text.match(ENGLISH) ?? []).length ? "es" : "en");

/** Of a specialist or a tool: those in the page's language, if it has any. */
export function examplesOf({ examples, tools = [] }, most) {
  const all = examples.length ? examples : tools.flatMap((tool) => tool.examples.slice(0, FRONT));
  const own = all.filter((text) => languageOf(text) === language());
  return (own.length ? own : all).slice(0, most);
}

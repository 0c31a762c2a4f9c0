// Which of a specialist's examples to show. The list also trains the built-in model; only its front is for people.

import { language } from "../i18n.js";

const FRONT = 6;
const SPANISH = /[¿¡ñáéíóú]|(?<![\w-])(?:de|del|el|la|los|las|que|en|un|una|por|para|con|mi|este|esta|y)(?![\w-])/gi;
const ENGLISH = /(?<![\w-])(?:the|is|are|of|what|why|how|which|to|from|in|for|with|my|this|and)(?![\w-])/gi;

const languageOf = (text) => ((text.match(SPANISH) ?? []).length > (text.match(ENGLISH) ?? []).length ? "es" : "en");

export function examplesOf(specialist, most) {
  const front = (
    specialist.examples.length ? specialist.examples : specialist.tools.flatMap((tool) => tool.examples)
  ).slice(0, FRONT);
  const own = front.filter((text) => languageOf(text) === language());
  return (own.length ? own : front).slice(0, most);
}

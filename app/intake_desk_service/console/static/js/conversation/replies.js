// The replies that a question invites. They are read from its words, so that any model's question has them.

const MOST = 8;
const LONGEST = 60;
const ITEM = /^\s*(?:[-*•]|\d+[.)]) +(.+)/;
const BETWEEN = /\s*[,;]\s+(?:(?:or|o|u) )?|\s+(?:or|o|u)\s+/;
const CLOSED = /^(?:do|does|did|is|are|shall|should|may|want)\b|^¿/i;
const OPEN =
  /(?<!\p{L})(?:what|which|who|when|where|how|or|qué|cuál(?:es)?|quién(?:es)?|cuándo|dónde|cómo|cuánt\p{L}+|o|dices|indicas|puedes|podrías)(?!\p{L})/iu;
const YES_OR_NO = { en: ["Yes", "No"], es: ["Sí", "No"] };

export function repliesTo(answer, language) {
  const text = answer.replace(/\*\*|`/g, "").trim();
  const end = text.lastIndexOf("?");
  if (end < 0) return [];
  const question = text
    .slice(0, end)
    .split(/(?<=[.!?])\s+|\n|(?=¿)/)
    .at(-1);
  if (CLOSED.test(question) && !OPEN.test(question)) return YES_OR_NO[language];
  const after = text.slice(end + 1);
  const listed = after.split("\n").flatMap((line) => line.match(ITEM)?.[1] ?? []);
  const options = listed.length ? listed : (inLine(after) ?? inLine(question) ?? []);
  const fit = options.length > 1 && options.length <= MOST && options.every((each) => each.length <= LONGEST);
  return fit ? options : [];
}

/** As in "Which one: a, b or c". */
const inLine = (text) => text.match(/: +(.+?)\.?\s*$/)?.[1].split(BETWEEN);

// A model's lists, tables, code and emphasis. HTML, images and links stay the text that they were written as.
// It is stricter than CommonMark, because answers also hold ids with underscores, masked IBANs and file paths.

import { h } from "../dom.js";
import { t } from "../i18n.js";

const FENCE = /^\s*```/;
const HEADING = /^#{1,6} +(.*)/;
const QUOTE = /^> ?/;
const RULE = /^(-{3,}|\*{3,}|_{3,})\s*$/;
const ITEM = /^(\s*)(?:[-*+•]|(\d{1,4})[.)]) +(.*)/;
const TABLE_RULE = /^(?=.*\|)[\s|]*:?-+:?(\s*\|\s*:?-+:?)*[\s|]*$/;
const SPAN = /`([^`\n]+)`|(?<![\p{L}\p{N}*_])(\*{1,3}|_)(?=[^\s*_])(.{1,500}?)(?<=[^\s*_])\2(?![\p{L}\p{N}*_])/gu;
const DEEPEST = 6;

/** `words` draws each run of plain text. */
export function markdown(text, words = (plain) => plain) {
  const inline = (source) => spans(source, words);

  function blocks(lines, depth) {
    const take = (belongs) => {
      const end = lines.findIndex((line, index) => !belongs(line, index));
      return lines.splice(0, end < 0 ? lines.length : end);
    };
    const startsTable = (index) => lines[index].includes("|") && TABLE_RULE.test(lines[index + 1] ?? "");
    const startsBlock = (line, index) =>
      [FENCE, HEADING, QUOTE, RULE, ITEM].some((start) => start.test(line)) || startsTable(index);

    function next() {
      const [line] = lines;
      if (depth > DEEPEST) return h("p", inline(lines.splice(0).join("\n")));
      if (!line.trim()) return void lines.shift();
      if (RULE.test(line)) return lines.shift() && h("hr");
      if (HEADING.test(line)) return h("p", h("strong", inline(lines.shift().match(HEADING)[1])));
      if (FENCE.test(line)) {
        const [, ...code] = take((each, index) => index === 0 || !FENCE.test(each));
        lines.shift();
        return h("pre", words(code.join("\n")));
      }
      if (QUOTE.test(line)) {
        const quoted = take((each) => QUOTE.test(each)).map((each) => each.replace(QUOTE, ""));
        return h("blockquote", blocks(quoted, depth + 1));
      }
      if (ITEM.test(line)) return list();
      if (startsTable(0))
        return table(
          take((each) => each.includes("|")),
          inline,
        );
      return h(
        "p",
        inline(take((each, index) => index === 0 || (each.trim() && !startsBlock(each, index))).join("\n")),
      );
    }

    function list() {
      const [, indent, numbered] = lines[0].match(ITEM);
      const isInside = (line) => line.search(/\S/) > indent.length;
      const items = [];
      for (let item; (item = lines[0]?.match(ITEM)) && Boolean(item[2]) === Boolean(numbered);) {
        lines.shift();
        items.push(h("li", { value: item[2] }, blocks([item[3], ...take(isInside)], depth + 1)));
      }
      return h(numbered ? "ol" : "ul", items);
    }

    const drawn = [];
    while (lines.length) drawn.push(next());
    return drawn;
  }

  return blocks(text.split(/\r?\n/), 0);
}

function table([head, rule, ...rows], inline) {
  const cells = (line) =>
    line
      .trim()
      .replace(/^\||(?<!\\)\|$/g, "")
      .split(/(?<!\\)\|/)
      .map((cell) => cell.trim().replaceAll("\\|", "|"));
  const toTheRight = cells(rule).map((cell) => /^-+:$/.test(cell));
  const cell = (tag) => (text, index) => h(text ? tag : "td", { "data-figure": toTheRight[index] }, inline(text));
  const row = (tag) => (line) => h("tr", cells(line).map(cell(tag)));
  return h(
    "div.scrolls",
    { tabindex: 0, role: "group", "aria-label": t("results.table") },
    h("table.data", h("thead", row("th")(head)), h("tbody", rows.map(row("td")))),
  );
}

function spans(source, words) {
  const drawn = [];
  let end = 0;
  for (const { 0: whole, 1: code, 2: marks, 3: inner, index } of source.matchAll(SPAN)) {
    const span = code ? h("code", words(code)) : h(marks.length > 1 ? "strong" : "em", spans(inner, words));
    drawn.push(words(source.slice(end, index)), span);
    end = index + whole.length;
  }
  return [...drawn, words(source.slice(end))];
}

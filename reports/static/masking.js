"use strict";
// Names in an export. The scan marked those in the texts; what is typed later is marked here.

const MASK = "[name]";
const UNSPACED = /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]/u;
const JOINS = /^(?:[ \u00a0]{1,2}|[,.] ?|[_'’-])$/;

function known(word) {
  const form = spellings(word).find((one) => Object.hasOwn(NAMES, one));
  return form && NAMES[form];
}

/** Free text with each name in a span of its own. `whole` maps the parties' names to who they are. */
function withNamesMarked(text, whole) {
  const literal = (name) => name.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");
  const longestFirst = (names) => names.sort((a, b) => b.length - a.length).map(literal);
  const unspaced = Object.keys(NAMES).filter((name) => UNSPACED.test(name) && text.includes(name));
  const files = [...whole.keys()].filter((name) => /\d|\.\w+$/.test(name));
  const others = ["[\\w.+-]+@[\\w-]+(?:\\.[\\w-]+)+", "[\\p{L}\\p{M}\\d]"];
  const word = unspaced.length ? `(?:(?!${longestFirst(unspaced).join("|")})${others[1]})+` : `${others[1]}+`;
  const pattern = new RegExp([...longestFirst([...files, ...unspaced]), others[0], word].join("|"), "gu");

  const runs = [];
  for (const { 0: found, index } of text.matchAll(pattern)) {
    const byName = whole.has(found) && [[whole.get(found)], 2];
    const entry = byName || known(found.split("@")[0]) || (/@|\d{6}/.test(found) && [[], 2]);
    if (!entry) continue;
    const [owners, level] = entry;
    const isName = level === 2 || found.includes("@") || (level === 1 && found !== found.toLowerCase());
    const last = runs.at(-1);
    const shared = last && JOINS.test(text.slice(last.end, index)) && last.owners.filter((one) => owners.includes(one));
    const end = index + found.length;
    if (shared?.length) Object.assign(last, { end, owners: shared, isName: true });
    else runs.push({ start: index, end, owners, isName });
  }
  let done = 0;
  const pieces = runs.filter((run) => run.isName).flatMap(({ start, end, owners }) => {
    const name = element("span", "name", text.slice(start, end));
    Object.assign(name.dataset, { name: start, of: owners.join(" "), certainty: "sure" });
    const before = text.slice(done, start);
    done = end;
    return [before, name];
  });
  return [...pieces, text.slice(done)];
}

/** Each name, as the spans into which other marks have cut it. */
function mentionsIn(record) {
  const mentions = [];
  for (const part of $$("[data-name]", record)) {
    const last = mentions.at(-1)?.at(-1);
    const continues = last?.dataset.name === part.dataset.name && last.parentNode === part.parentNode;
    if (continues) mentions.at(-1).push(part);
    else mentions.push([part]);
  }
  return mentions;
}

/** Masks all but the `named`, unless `chosen` says otherwise. Gives each name that is in question,
 * and whether it is hidden. */
function mask(record, named, withheld, chosen) {
  const inQuestion = new Map();
  for (const parts of mentionsIn(record)) {
    const text = parts.map((part) => part.textContent).join("");
    const { of, certainty } = parts[0].dataset;
    const isAmong = (people) => of.split(" ").some((one) => people.has(one));
    if (isAmong(named) && !isAmong(withheld)) continue;
    const isHidden = chosen.get(text) ?? (certainty === "sure" || (certainty === "maybe" && isAmong(withheld)));
    inQuestion.set(text, isHidden || inQuestion.get(text) || false);
    if (isHidden) parts.forEach((part, at) => (at ? part.remove() : (part.textContent = MASK)));
  }
  return inQuestion;
}

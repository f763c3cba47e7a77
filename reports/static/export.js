"use strict";
// The record of a pair, for "print", for a "committee", or for the student on side "a" or "b".
// It is built from nothing, so it holds only what is put into it here.

const MASK = "[name]";
const SIDES = ["a", "b"];

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.filter(Boolean));
  return made;
}

/** Free text, such as a note or a file name, without the names of anyone but these people. */
function withoutOthers(text, kept) {
  const isOthers = (owners) => !owners.some((owner) => kept.includes(owner));
  // A name such as "student07.txt" has no word that tells it from the rest of the class's.
  const literal = (name) => name.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");
  const numbered = REPORT.submissions.filter((name) => /\d/.test(name) && isOthers([name]));
  const forms = numbered.flatMap((name) => [name, name.replace(/\.\w{1,5}$/, "")]);
  const known = [...kept, ...forms.filter((form) => /\p{L}/u.test(form))];
  const whole = known.sort((one, other) => other.length - one.length).map(literal).join("|");
  const word = "[\\p{L}\\p{M}]+|\\d{5,}";
  const pattern = new RegExp(`(?<![\\p{L}\\d])(${whole})(?![\\p{L}\\d])|${word}`, "giu");
  const masked = text.replace(pattern, (found, wholeName) => {
    if (wholeName) return kept.some((name) => name.toLowerCase() === found.toLowerCase()) ? found : MASK;
    const key = found.normalize("NFKD").replace(/\p{M}/gu, "").normalize().toLowerCase();
    if (!Object.hasOwn(REPORT.names, key)) return found;
    const [owners, inAnyCase] = REPORT.names[key];
    const isName = inAnyCase || found !== found.toLowerCase();
    return isName && isOthers(owners) ? MASK : found;
  });
  const unspaced = Object.keys(REPORT.names).filter((name) => /^[\u3040-\ud7af]+$/.test(name));
  const others = unspaced.filter((name) => isOthers(REPORT.names[name][0]));
  return others.reduce((rest, name) => rest.replaceAll(name, MASK), masked);
}

function excerpt(side, number, isWithheld) {
  const own = marks[side].get(String(number));
  if (!own) return "";
  const range = new Range();
  range.setStartBefore(own[0]);
  range.setEndAfter(own.at(-1));
  const text = own[0].closest(".text").cloneNode(false);
  text.append(range.cloneContents());
  for (const label of $$(".badge, .page", text)) label.remove();
  // Text that does not count, such as a name block, can lie within a passage.
  for (const part of isWithheld ? $$(".left-out", text) : []) {
    const continues = part.previousSibling?.matches?.(".left-out");
    part.textContent = continues ? "" : "[…]";
    part.className = "left-out";
  }
  return text;
}

function record(reader) {
  const shown = SIDES.includes(reader) ? [reader] : SIDES;
  const kept = shown.map((side) => pair.names[SIDES.indexOf(side)]);
  const safe = (text) => (reader === "print" ? text : withoutOthers(text, kept));
  const copies = (selector) => $$(selector).map((original) => original.cloneNode(true));
  const nameOf = (side) =>
    shown.includes(side) ? safe(pair.names[SIDES.indexOf(side)]) : "The other document";
  const order = reader === "b" ? ["b", "a"] : SIDES;

  const summary = (side) =>
    element(
      "div",
      "",
      element("b", "", nameOf(side)),
      ...(shown.includes(side)
        ? [" ", ...copies(`#side-${side} header :is(.chip, .amount, .disguise)`)]
        : [element("p", "hint", "Only its matching excerpts are shown.")]),
    );

  const passage = (state, index) => {
    const item = items[index];
    const verdict = isDismissed(state) ? "dismissed by the instructor" : $(".excuse", item)?.textContent;
    const facts = [$(".kind", item).textContent, $(".facts", item).textContent];
    facts.push($(".credit", item)?.textContent, verdict);
    const column = (side) => {
      if (!shown.includes(side) && !counts(state)) return element("div", "hint", "Not shown.");
      const page = shown.includes(side) && $(".pages", item)?.dataset[side];
      const source = element("p", "hint", [nameOf(side), page].filter(Boolean).join(", "));
      // A citation may lie outside the excerpt, so a student gets only their own.
      const citation = shown.includes(side) && $(`.citation[data-side="${side}"]`, item)?.cloneNode(true);
      if (citation) $(".where", citation)?.remove();
      return element("div", "", source, excerpt(side, index + 1, !shown.includes(side)), citation);
    };
    const heading = element("h3", "", `Passage ${index + 1}: ${facts.filter(Boolean).join(" · ")}`);
    const parts = [heading, element("div", "columns", ...order.map(column))];
    // Aligned sentences can reach past the passage, so a student does not get them.
    if (shown.length === 1) return parts;
    const why = element("details", "", element("summary", "", "Why it matched"));
    why.append($(".reasons", whys[index]).cloneNode(true));
    why.open = reader === "print" && whys[index].open && !whys[index].hidden;
    return [...parts, why];
  };

  const { mark, note } = decisions[pair.key] ?? {};
  const made = element(
    "article",
    "record",
    element("h1", "", `Matching passages: ${shown.map(nameOf).join(" and ")}`),
    ...copies("#about > p, #evidence"),
    element("div", "columns", ...order.map(summary)),
    element("h2", "", "The instructor’s decision"),
    element("p", "", element("b", "", mark ? $("#mark").selectedOptions[0].text : "Not decided")),
    note && element("p", "note", safe(note)),
    element("h2", "", "Passages"),
    ...(items.length ? copies("#legend") : ["No passages match."]),
    ...pair.passages.flatMap(passage),
    ...shown.flatMap((side) => [
      element("h2", "", `Whole text: ${nameOf(side)}`),
      ...copies(`#side-${side} .scroll > *`),
    ]),
  );

  for (const heading of $$(".file, .chip", made)) heading.textContent = safe(heading.textContent);
  for (const part of $$("*", made)) {
    for (const name of ["id", "href", "style", "data-passages"]) part.removeAttribute(name);
    part.classList.remove("current");
  }
  if (reader !== "print") {
    for (const example of $$(".example", made)) example.remove();
    const theirOwn = shown.map((side) => `.of-${side}`).join();
    for (const name of $$(`.name:not(${theirOwn})`, made)) name.textContent = MASK;
  }
  return made;
}

function exportFor(reader) {
  const body = record(reader);
  const page = document.implementation.createHTMLDocument($("h1", body).textContent);
  const charset = element("meta");
  charset.setAttribute("charset", "utf-8");
  page.documentElement.lang = "en";
  page.head.prepend(charset);
  page.head.append(element("style", "", REPORT.exportStyle));
  page.body.append(body);
  const name = `matches-for-${SIDES.includes(reader) ? "student" : "committee"}.html`;
  download(name, "text/html", `<!doctype html>\n${page.documentElement.outerHTML}`);
}

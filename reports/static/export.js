"use strict";
// Makes an export from the page's record, for a "committee", for one student or for "print",
// and shows it before it is saved.

const ALIASES = { submission: "Another student", archive: "Earlier work", source: "The other document" };
const LONGEST_FILE_NAME = 60; // characters of each of its parts
const chosenNames = new Map(); // by their text: whether to hide them
const today = () => new Date().toLocaleDateString("sv"); // as 2025-03-04

/** Who is in the record. A reading has a title and no name to protect. */
function partiesOf(record) {
  return $$(".parties [data-origin]", record).map((row) => {
    const { textContent: name, dataset } = $("[data-party]", row);
    return { id: dataset.party, name, isPerson: Boolean(row.dataset.person), origin: row.dataset.origin };
  });
}

function addDecisions(record, marked) {
  for (const section of $$("[data-number]", record)) {
    const { mark, note } = decisionOf(pairsOnPage[section.dataset.number - 1]);
    $(".ruling", section).append(
      element("p", "", "The instructor’s decision: ", element("b", "", mark || "not decided")),
      note ? Object.assign(element("p", "note", ...marked(note)), { dir: "auto" }) : "",
    );
  }
  for (const entry of $$("[data-passage]", record)) {
    if (isDismissed(passageNamed(entry.dataset.passage))) $("h3", entry).append(" · dismissed by the instructor");
  }
  showFigures(record);
  showMarks(record);
}

/** Of other people's work, a student is shown only what counts against them. */
function keepTo(reader, record, parties) {
  for (const part of $$("[data-own]", record)) if (part.dataset.own !== reader) part.remove();
  const others = new Set(parties.filter((one) => one.isPerson && one.id !== reader).map((one) => one.id));
  for (const quoted of $$("[data-quoted]", record).filter((one) => others.has(one.dataset.quoted))) {
    if (!counts(passageNamed(quoted.closest("[data-passage]").dataset.passage))) {
      $(".text", quoted).replaceWith(element("p", "hint", "Not shown."));
    }
    // Text that does not count, such as a name block, can lie within a passage.
    for (const part of $$(".left-out", quoted)) {
      const continues = part.previousSibling?.matches?.(".left-out");
      part.replaceWith(element("span", "left-out", continues ? "" : "[…]"));
    }
  }
}

/** Aligned sentences can reach past their passage, so a student does not get them. */
function addReasons(record, isOpen) {
  $$(".why .reasons").forEach((reasons, at) => {
    const why = element("details", "", element("summary", "", "Why it matched"), reasons.cloneNode(true));
    why.open = isOpen(reasons.parentElement);
    $(`[data-passage="1-${at + 1}"]`, record).append(why);
  });
}

function makeRecord(reader) {
  const record = document.importNode($("#record").content.firstElementChild, true);
  const parties = partiesOf(record);
  const student = parties.find(({ id }) => id === reader);
  const marked = (text) => withNamesMarked(text, new Map(parties.map(({ name, id }) => [name, id])));
  addDecisions(record, marked);
  if (student) keepTo(reader, record, parties);
  else addReasons(record, (why) => reader === "print" && why.open && !why.hidden);

  const particulars = [
    ["Course", $("#course").value.trim()],
    ["Assignment", $("#assignment").value.trim()],
    ["Date", today()],
    ["Prepared for", student?.name ?? (reader === "print" ? "" : "a committee")],
  ];
  for (const [term, value] of particulars.filter(([, value]) => value)) {
    $(".particulars", record).append(element("dt", "", term), element("dd", "", value));
  }

  const others = student ? parties.filter((one) => one !== student) : [];
  const inQuestion = new Map(others.map(({ name, isPerson }) => [name, chosenNames.get(name) ?? isPerson]));
  const withheld = others.filter(({ name }) => inQuestion.get(name));
  withheld.forEach(({ id, origin }, at) => {
    const alias = `${ALIASES[origin]}${withheld.length > 1 ? ` (${at + 1})` : ""}`;
    for (const name of $$(`[data-party="${id}"]`, record)) name.textContent = alias;
  });
  const ids = (some) => new Set(some.map(({ id }) => id));
  const named = ids(parties.filter((one) => !withheld.includes(one)));
  for (const [name, isHidden] of reader === "print" ? [] : mask(record, named, ids(withheld), chosenNames)) {
    if (!inQuestion.has(name)) inQuestion.set(name, isHidden);
  }

  const titled = $$("[data-titled]", record);
  const about = titled.map((one) => one.textContent).join(", ");
  titled.slice(1).forEach((one, at) => one.before(at === titled.length - 2 ? " and " : ", "));
  for (const part of $$("*", record)) {
    for (const name of part.getAttributeNames()) {
      if (!["class", "dir", "lang", "open", "data-label"].includes(name)) part.removeAttribute(name);
    }
    part.classList.remove("name");
  }
  return { record, about, inQuestion, isForStudent: Boolean(student) };
}

function fileName({ about, isForStudent }) {
  const work = `${$("#course").value} ${$("#assignment").value}`;
  // Two exports for one student, about two classmates, differ by their reference.
  const parts = [work, about, `for ${isForStudent ? "the student" : "a committee"}`, `${today()} ${PAGE.reference}`];
  const safe = (part) => [...part.replace(/[\p{C}<>:"/\\|?*\s]+/gu, " ").trim()].slice(0, LONGEST_FILE_NAME).join("");
  return `${parts.map(safe).filter(Boolean).join(" - ")}.html`;
}

function asFile(record) {
  const page = document.implementation.createHTMLDocument($("h1", record).textContent);
  page.documentElement.lang = "en";
  page.head.insertAdjacentHTML("afterbegin", '<meta charset="utf-8"><meta name="viewport" content="width=device-width">');
  page.head.append(element("style", "", REPORT.exportStyle));
  page.body.append(record.cloneNode(true));
  return `<!doctype html>\n${page.documentElement.outerHTML}`;
}

function preview() {
  const made = makeRecord($("#reader :checked").value);
  const focused = document.activeElement.closest("#hidden-names") && document.activeElement.value;
  $("#preview").replaceChildren(made.record);
  $("#holds").textContent = made.isForStudent
    ? "Their own text, the excerpts that match it, your decision and your note. Not the other students’ names, nor the rest of their work."
    : "The names and texts of those concerned, your decision and your note. Not the names of other students.";
  $("#hidden-names").hidden = !made.inQuestion.size;
  $("#hidden-names div").replaceChildren(
    ...[...made.inQuestion].map(([value, checked]) =>
      element("label", "", Object.assign(element("input"), { type: "checkbox", value, checked }), " ", element("bdi", "", value)),
    ),
  );
  $$("#hidden-names input").find(({ value }) => value === focused)?.focus();
  $("#file-name").textContent = fileName(made);
  $("#save-export").onclick = () => download(fileName(made), "text/html", asFile(made.record));
}

/** A report in a folder does not know its course, so what was typed is offered again. */
function particular(field, typed) {
  const name = `plagscan ${field} ${new URL(document.body.dataset.root || ".", location.href).pathname}`;
  try {
    if (typed !== undefined && !REPORT.host) localStorage[name] = typed;
    return localStorage[name] ?? REPORT[field];
  } catch {
    return REPORT[field];
  }
}

for (const field of ["course", "assignment"]) $(`#${field}`).value = particular(field);
$("#export").onclick = () => {
  preview();
  $("#exporting").showModal();
};
$("#exporting form").oninput = ({ target }) => {
  if (target.type === "checkbox") chosenNames.set(target.value, target.checked);
  else if (target.type === "radio") chosenNames.clear(); // what a committee may see, a student may not
  else particular(target.id, target.value);
  preview();
};
addEventListener("beforeprint", () => {
  $("body > .record")?.remove();
  const shown = $("#exporting").open && $("#preview .record").cloneNode(true);
  document.body.append(shown || makeRecord("print").record);
});
addEventListener("afterprint", () => $("body > .record")?.remove());

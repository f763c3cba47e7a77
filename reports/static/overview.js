"use strict";
// Search, filter and order the first page.

const MOST_FOUND = 10;
const cases = $$(".case");
const controls = $$(".controls :is(input, select)");
const pairsOf = ({ dataset }) => (dataset.pairs ?? dataset.pair).split(" ").map((key) => REPORT.pairs[key]);

/** O’Brien is obrien, and "Lee, Ann" two words. */
const bare = (text) => text.replace(/['’‘`´ʼ]/g, "").replace(/[\p{P}\s]+/gu, " ").trim();
const searchable = (text) => bare(spellings(text).join(" "));
const searchables = new Map();

function remembered(view) {
  if (!searchables.has(view)) searchables.set(view, searchable(view.textContent));
  return searchables.get(view);
}

/** A mark settles a pair, and so does dismissing what flagged it. */
function marksIn(view) {
  const pairs = pairsOf(view);
  const people = $$("[data-total]", view).map(({ dataset }) => REPORT.students[dataset.total]);
  const isCleared = people.length && pairs.some(mayHaveChanged) && !people.some((one) => standingOf(one).flagged);
  return { isCleared, marks: pairs.map((pair) => decisionOf(pair).mark || (isCleared ? "no concern" : "")) };
}

function narrow() {
  const words = $("#search").value.split(/[\s,]+/).map((word) => spellings(word).map(bare));
  const wanted = words.filter(([form]) => form);
  // All the words must be in one name: Ann Diaz is not a pair of Ann Lee and Bo Diaz.
  const holdsAll = (text) => wanted.every((forms) => forms.some((form) => text.includes(form)));
  const students = wanted.length ? $$("#students tbody tr").filter((row) => holdsAll(remembered(row.cells[0]))) : [];
  const filter = $("#filter")?.value ?? "";

  const phrase = bare(spellings($("#search").value)[0]);
  const isFound = (view) => {
    if ($$("[data-field]", view).some((field) => holdsAll(remembered(field)))) return true;
    const notes = pairsOf(view).map(decisionOf).flatMap((one) => [one.note, one.private]).filter(Boolean);
    const texts = [...$$("[data-words]", view).map(remembered), ...notes.map(searchable)];
    return texts.some((text) => (students.length ? ` ${text} `.includes(` ${phrase} `) : holdsAll(text)));
  };
  for (const view of $$("[data-searched]")) {
    const fits = !filter || marksIn(view).marks.some((mark) => filter === `mark:${mark}`);
    view.hidden = !fits || (wanted.length > 0 && !isFound(view));
    if (wanted.length && !view.hidden) view.closest("details")?.setAttribute("open", "");
  }
  $("#found").hidden = !wanted.length;
  $("#found h2").textContent = students.length ? "Students" : "No student has that name";
  if (students.length > MOST_FOUND) $("#found h2").append(`: the first ${MOST_FOUND} of ${students.length}`);
  $("#found tbody").replaceChildren(...students.slice(0, MOST_FOUND).map((row) => row.cloneNode(true)));
  $("#notices").hidden = wanted.length > 0;
  if (cases.length) $("#no-case").hidden = cases.some((view) => !view.hidden);
}

function orderCases() {
  const largest = (view) => Math.max(...$$(".share", view).map((one) => one.style.getPropertyValue("--share")));
  const orders = {
    "": () => 0,
    share: (a, b) => largest(b) - largest(a),
    name: (a, b) => collator.compare($("h2", a).textContent, $("h2", b).textContent),
  };
  if ($("#order")) $("#cases").append(...[...cases].sort(orders[$("#order").value]));
}

onDecisions.push(() => {
  let left = 0;
  for (const view of cases) {
    const { isCleared, marks } = marksIn(view);
    showVerdict($(".decision", view), pairsOf(view), isCleared ? "no longer flagged" : "not decided");
    left += !view.classList.toggle("decided", marks.every(Boolean));
  }
  const progress = left ? `${left} still to decide.` : "All are decided.";
  $("#progress").textContent = left < cases.length ? progress : "";
  narrow();
});

for (const control of controls) control.value = place[control.id] ?? "";
if (place.order) orderCases();
$(".controls").oninput = ({ target }) => {
  place[target.id] = target.value;
  if (target.id === "order") orderCases();
  else narrow();
};
$('[href="#expected"]')?.addEventListener("click", () => ($("#expected").open = true));
addEventListener("beforeprint", () => {
  for (const list of $$("#more-leads, #shared-by-many, #expected, #about")) list.open = true;
});

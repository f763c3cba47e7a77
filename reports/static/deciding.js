"use strict";
// The form for a mark and notes, and the marks in a text. "2-1" is the first passage of the
// page's second pair.

const pairsOnPage = PAGE.pairs.map((key) => REPORT.pairs[key]);
const decidedHere = PAGE.decided.map((key) => REPORT.pairs[key]);

function passageNamed(name) {
  const [pair, number] = name.split("-");
  return pairsOnPage[pair - 1]?.passages[number - 1];
}

/** Each passage's marks in a text, by the passage's name. */
function marksByPassage(within) {
  const marks = new Map();
  for (const mark of $$("mark[data-passages]", within)) {
    for (const name of mark.dataset.passages.split(" ")) {
      if (!marks.has(name)) marks.set(name, []);
      marks.get(name).push(mark);
    }
  }
  return marks;
}

/** Greys what no longer counts. A passage of a pair that has no page stays as it was written. */
function showMarks(within) {
  for (const mark of $$("mark[data-passages]", within)) {
    const passages = mark.dataset.passages.split(" ").map(passageNamed);
    if (passages.every(Boolean)) mark.classList.toggle("counts", passages.some(counts));
  }
}

if (decidedHere.length) {
  const hasNotes = (pair) => decisionOf(pair).note || decisionOf(pair).private;
  let noted; // a case's notes are those of one of its pairs, and stay with it once they are typed in
  const withNotes = () => noted ?? decidedHere.find(hasNotes) ?? decidedHere[0];

  $("#mark").onchange = ({ target }) => decide(decidedHere.map((pair) => [pair]), { mark: target.value });
  for (const field of ["note", "private"]) {
    $(`#${field}`).oninput = ({ target }) => decide([[(noted = withNotes())]], { [field]: target.value });
  }
  onDecisions.push(() => {
    const marks = new Set(decidedHere.map((pair) => decisionOf(pair).mark ?? ""));
    for (const choice of $$("#mark input")) choice.checked = marks.size === 1 && marks.has(choice.value);
    for (const field of ["note", "private"]) {
      const text = decisionOf(withNotes())[field] ?? "";
      if ($(`#${field}`).value !== text) $(`#${field}`).value = text;
    }
  });
}
$(".decide").onsubmit = (event) => event.preventDefault();
// What was typed into a page that was still loading would be lost.
addEventListener("DOMContentLoaded", () => {
  for (const field of $$("#mark, #note, #private, #export")) field.disabled = false;
});

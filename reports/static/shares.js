"use strict";
// Shares and flags after a dismissal. These only add up the weights that review.py gave.

function percent(share) {
  const rounded = Math.round(share * 100);
  if (share > 0 && rounded === 0) return "<1%";
  return `${share < 1 ? Math.min(rounded, 99) : 100}%`;
}

const isDismissed = (passage) => !passage.excluded && Boolean(decisionOf(passage).dismissed);
const counts = (passage) => !passage.excluded && !isDismissed(passage);
const stretches = (pair, side) => pair.passages.filter(counts).map((p) => [p.words[side], p.weight]);

/** How many words the stretches cover, and their weight: each word once, at its greatest. */
function total(some) {
  const weights = new Map();
  for (const [[start, end], weight] of some) {
    for (let word = start; word < end; word++) weights.set(word, Math.max(weights.get(word) ?? 0, weight));
  }
  return { words: weights.size, weight: [...weights.values()].reduce((sum, one) => sum + one, 1e-9) };
}

const shareOf = (some, words) => Math.min(1, total(some).words / (words || 1));
const isFlagged = (pair) => total(stretches(pair, 0)).weight + total(stretches(pair, 1)).weight >= 2;

function standingOf(student) {
  const own = student.pairs.map(([key, side]) => [REPORT.pairs[key], side]);
  const against = [...student.fixed, ...own.flatMap(([pair, side]) => stretches(pair, side))];
  const addsUp = total(against).weight >= REPORT.enoughForAStudent;
  const flagged = addsUp || student.staysFlagged || own.some(([pair]) => isFlagged(pair));
  return { share: shareOf(against, student.words), flagged };
}

/** Without a decision on a passage, a pair's figures are as the page was written. */
const mayHaveChanged = (pair) => pair.passages.some((passage) => lastKey(passage) in decisions);

function setShare(figure, share) {
  figure.textContent = percent(share);
  figure.style.setProperty("--share", share);
}

/** What has been decided about these pairs, in a few words. */
function showVerdict(chip, pairs, otherwise = "") {
  const made = pairs.map(decisionOf);
  const marks = made.map(({ mark }) => mark).filter(Boolean);
  const isOne = marks.length === pairs.length && new Set(marks).size === 1;
  const mark = isOne ? marks[0] : marks.length && `${marks.length} of ${pairs.length} decided`;
  const dismissed = pairs.flatMap(({ passages }) => passages).filter(isDismissed).length;
  const notes = made.flatMap((one) => [one.note, one.private]).filter(Boolean);
  const words = [mark || otherwise, dismissed && `${dismissed} dismissed`, notes.length && "note"];
  Object.assign(chip, { textContent: words.filter(Boolean).join(", "), title: notes.join("\n") });
  chip.dataset.mark = isOne ? mark : "";
}

function showFigures(within = document) {
  for (const view of $$("[data-pair]", within)) {
    const pair = REPORT.pairs[view.dataset.pair];
    for (const chip of $$(".decision", view)) showVerdict(chip, [pair]);
    if (!mayHaveChanged(pair)) continue;
    for (const chip of $$(".standing", view)) {
      chip.textContent = chip.classList.toggle("flagged", isFlagged(pair)) ? "Flagged" : "Weaker lead";
    }
    for (const figure of $$("[data-side]", view)) {
      const { side } = figure.dataset;
      setShare(figure, shareOf(stretches(pair, side), pair.words[side]));
    }
  }
  for (const view of $$("[data-total], [data-flag]", within)) {
    const student = REPORT.students[view.dataset.total ?? view.dataset.flag];
    if (!student?.pairs.some(([key]) => mayHaveChanged(REPORT.pairs[key]))) continue;
    const { share, flagged } = standingOf(student);
    if (view.dataset.total) setShare(view, share);
    else view.textContent = view.classList.toggle("flagged", flagged) ? "Flagged" : "No longer flagged";
  }
}

onDecisions.push(() => showFigures());

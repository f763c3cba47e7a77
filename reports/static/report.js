"use strict";
// The instructor's decisions, and the shares that follow from them. REPORT comes from the scan.

const $ = (selector, within = document) => within.querySelector(selector);
const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];

const folder = new URL(document.body.dataset.root || ".", location.href);
// In Chrome all file:// pages share one storage, so each report keeps to its own part of it.
const scope = `plagscan ${folder.pathname} ${REPORT.anonymised ? "anonymised" : "named"} `;
const decisions = { ...REPORT.decisions };
const pairs = new Map($$("[data-pair]").map((view) => [view, JSON.parse(view.dataset.pair)]));
const onDecisions = [];
let sharedStore = null;

function percent(share) {
  const rounded = Math.round(share * 100);
  if (share > 0 && rounded === 0) return "<1%";
  return `${share < 1 ? Math.min(rounded, 99) : 100}%`;
}

const isDismissed = (passage) => Boolean(decisions[passage.key]?.dismissed);
const counts = (passage) => !passage.excluded && !isDismissed(passage);

/** Over one side's words that count, each once: the sum of the greatest `valueOf` its passages. */
function total(pair, side, valueOf) {
  const values = new Map();
  for (const passage of pair.passages.filter(counts)) {
    const [start, end] = passage.words[side];
    for (let word = start; word < end; word++) {
      values.set(word, Math.max(values.get(word) ?? 0, valueOf(passage)));
    }
  }
  return [...values.values()].reduce((sum, value) => sum + value, 0);
}

const shareOf = (pair, side) => Math.min(1, total(pair, side, () => 1) / (pair.words[side] || 1));
// The weights are those of review.py, where a mean total of 1 flags a pair.
const weightOf = (pair, side) => total(pair, side, ({ weight }) => weight);
const isFlagged = (pair) => weightOf(pair, 0) + weightOf(pair, 1) >= 2 - 1e-9;

function showDecisions() {
  for (const [view, pair] of pairs) {
    if (!(pair.key in decisions) && !pair.passages.some(({ key }) => key in decisions)) continue;
    for (const chip of $$(".standing", view)) {
      chip.textContent = chip.classList.toggle("flagged", isFlagged(pair)) ? "● Flagged" : "○ Weaker lead";
    }
    for (const figure of $$(".share", view)) {
      const share = shareOf(pair, figure.dataset.side);
      figure.textContent = percent(share);
      figure.style.setProperty("--share", share);
    }
    const { mark = "", note = "" } = decisions[pair.key] ?? {};
    const dismissed = pair.passages.filter(isDismissed).length;
    const words = [mark, dismissed && `${dismissed} dismissed`, note && "note"].filter(Boolean);
    Object.assign($(".decision", view) ?? {}, { textContent: words.join(", "), title: note });
  }
  for (const listener of onDecisions) listener();
}

function say(words) {
  const status = $("#save-status");
  if (status) status.textContent = words;
}

function adopt(others) {
  const newer = Object.entries(others).filter(([key, { time }]) => !(decisions[key]?.time >= time));
  Object.assign(decisions, Object.fromEntries(newer));
  if (newer.length) showDecisions();
}

function synchronise() {
  sharedStore?.postMessage({ scope, decisions }, "*");
  try {
    adopt(exchange(scope, decisions));
    return true;
  } catch {
    say("This browser will not keep decisions. Save them before you leave this page.");
    return false;
  }
}

function decide(key, pair, change) {
  const [a, b] = pair.names;
  const time = Math.max(Date.now(), (decisions[key]?.time ?? 0) + 1);
  decisions[key] = { ...decisions[key], ...change, a, b, time };
  if (synchronise()) say("Kept in this browser. Save them for a rescan.");
  showDecisions();
}

function download(name, type, content) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

/** Each passage's marks in the text, by the passage's name in `data-passages`. */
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

$("#save")?.addEventListener("click", () => {
  synchronise();
  download("decisions.json", "application/json", JSON.stringify({ format: 1, decisions }, null, 1));
  say("Move decisions.json into this report’s folder, and the next scan will apply it.");
});

// After the page's own script has said what it wants to hear of.
addEventListener("DOMContentLoaded", () => {
  synchronise();
  showDecisions();
  if (!REPORT.manyPages) return;
  const frame = Object.assign(document.createElement("iframe"), { hidden: true });
  frame.src = new URL("static/store.html", folder);
  frame.onload = () => {
    sharedStore = frame.contentWindow;
    synchronise();
  };
  addEventListener("message", ({ source, data }) => source === frame.contentWindow && adopt(data));
  document.body.append(frame);
});
for (const event of ["storage", "focus", "pageshow"]) addEventListener(event, synchronise);

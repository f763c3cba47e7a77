"use strict";
// The instructor's decisions. `keep`, from the browser or the app, stores them.

const PAGE = JSON.parse($("#page-data")?.textContent ?? "{}");
const decisions = { ...REPORT.decisions };
const onDecisions = [];

/** Of a pair or a passage: the key of its last decision, which may be from before a rescan. */
function lastKey({ key, was }) {
  const time = (one) => decisions[one]?.time ?? -1;
  return was.reduce((last, one) => (time(one) > time(last) ? one : last), key);
}

const decisionOf = (item) => decisions[lastKey(item)] ?? {};
const isEmpty = ({ dismissed, mark, note, private: own }) => !(dismissed || mark || note || own);

function showDecisions() {
  for (const listener of onDecisions) listener();
}

function anchorOf(key) {
  const [files, parts, excerpt] = PAGE.anchors[key];
  return { sides: files.map((name) => PAGE.sides.find(({ file }) => file === name)), parts, excerpt };
}

/** Each of `items` is a pair, or a pair and one of its passages. */
function decide(items, change) {
  const keys = items.map(([pair, item = pair]) => {
    const [old, [a, b]] = [decisionOf(item), pair.names];
    const replaces = [...new Set([...(old.replaces ?? []), ...item.was.filter((key) => key in decisions)])];
    const time = Math.max(Date.now(), (old.time ?? 0) + 1);
    decisions[item.key] = { ...old, ...change, a, b, time, replaces, anchor: anchorOf(item.key) };
    return item.key;
  });
  keep(keys, change);
  showDecisions();
}

function say(words) {
  const status = $("#save-status");
  if (status) status.textContent = words;
}

function warn(words) {
  Object.assign($("#not-saved"), { textContent: words, hidden: !words });
}

/** The scan listed those that it could not place. The browser may hold some that it never saw. */
function showLapsed() {
  const items = Object.values(REPORT.pairs).flatMap((pair) => [pair, ...pair.passages]);
  const replaced = Object.values(decisions).flatMap(({ replaces }) => replaces ?? []);
  const settled = new Set([...items.flatMap(({ key, was }) => [key, ...was]), ...replaced]);
  const rows = new Map($$("#lapsed li").map((row) => [row.dataset.key, row]));
  for (const [key, { a, b, mark, note, dismissed }] of Object.entries(decisions)) {
    if (rows.has(key) || settled.has(key) || isEmpty(decisions[key])) continue;
    const said = [dismissed && "a dismissed passage", mark, note].filter(Boolean).join("; ");
    rows.set(key, element("li", "", element("bdi", "", `${a} and ${b}: ${said}`)));
    rows.get(key).dataset.key = key;
    $("#lapsed ul").append(rows.get(key));
  }
  for (const [key, row] of rows) {
    row.hidden = !decisions[key] || isEmpty(decisions[key]);
    if (row.hidden || $("button", row)) continue;
    const forget = Object.assign(element("button", "quiet", "Forget it"), { type: "button" });
    forget.onclick = () => {
      const change = { dismissed: false, mark: "", note: "", private: "" };
      decisions[key] = { ...decisions[key], ...change, time: Date.now() };
      keep([key], change);
      showDecisions();
    };
    const own = decisions[key].private;
    row.append(own ? element("span", "hint", ` Private note: ${own}`) : "", " ", forget);
  }
  $("#lapsed").hidden = [...rows.values()].every((row) => row.hidden);
}

if ($("#lapsed")) onDecisions.push(showLapsed);
// After the page's own scripts have said what they want to hear of.
addEventListener("DOMContentLoaded", showDecisions);

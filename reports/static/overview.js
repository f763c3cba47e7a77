"use strict";
// Sort, search and filter the overview's tables.

const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

function sortBy(heading) {
  const table = heading.closest("table");
  const isNumber = heading.classList.contains("number");
  const first = isNumber && heading.cellIndex > 0 ? "descending" : "ascending";
  const reversed = { ascending: "descending", descending: "ascending" };
  const order = reversed[heading.getAttribute("aria-sort")] ?? first;
  for (const other of $$("th", table)) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", order);

  const valueOf = (cell) =>
    cell.dataset.sort ?? $(".share", cell)?.style.getPropertyValue("--share") ?? cell.textContent;
  const compare = isNumber ? (a, b) => (parseFloat(a) || 0) - (parseFloat(b) || 0) : collator.compare;
  const rows = $$("tbody tr", table).map((row) => [valueOf(row.cells[heading.cellIndex]), row]);
  rows.sort(([a], [b]) => (order === "ascending" ? compare(a, b) : compare(b, a)));
  table.tBodies[0].append(...rows.map(([, row]) => row));
}

function narrow() {
  const wanted = folded($("#search").value).split(/\s+/).filter(Boolean);
  const filter = $("#filter")?.value;
  const foldsGroups = !wanted.length && !$("#repeats")?.checked;
  for (const table of $$("table.list")) {
    const rows = $$("tbody tr", table);
    for (const row of rows) {
      const pair = pairs.get(row);
      const { mark = "", note = "" } = decisions[pair?.key] ?? {};
      const fits = !pair || ["", `mark:${mark}`, `origin:${row.dataset.origin}`].includes(filter);
      const text = wanted.length ? folded(`${row.textContent} ${note}`) : "";
      const isFolded = foldsGroups && "repeats" in row.dataset && !mark && !note;
      row.hidden = isFolded || !fits || !wanted.every((word) => text.includes(word));
    }
    const anyShown = rows.some((row) => !row.hidden);
    if (table.matches(".pairs")) table.nextElementSibling.hidden = anyShown;
    if (wanted.length && anyShown) table.closest("details")?.setAttribute("open", "");
  }
}

for (const button of $$("th button")) button.onclick = () => sortBy(button.parentElement);
addEventListener("input", narrow);
onDecisions.push(narrow);
addEventListener("beforeprint", () => {
  for (const list of $$("#shared-by-many, .holders")) list.open = true;
});

"use strict";
// A click on a column's heading sorts its table, which stays so after Back.

const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

function sortBy(heading, order) {
  const table = heading.closest("table");
  for (const other of $$("th", table)) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", order);
  place.sorted = { ...place.sorted, [table.id]: [heading.cellIndex, order] };

  const valueOf = (cell) => $(".share", cell)?.style.getPropertyValue("--share") ?? cell.textContent;
  const byNumber = (a, b) => (parseFloat(a) || 0) - (parseFloat(b) || 0);
  const compare = heading.classList.contains("number") ? byNumber : collator.compare;
  const rows = $$("tbody tr", table).map((row) => [valueOf(row.cells[heading.cellIndex]), row]);
  rows.sort(([a], [b]) => (order === "ascending" ? compare(a, b) : compare(b, a)));
  table.tBodies[0].append(...rows.map(([, row]) => row));
}

for (const heading of $$("th:has(button)")) {
  const first = heading.classList.contains("number") ? "descending" : "ascending";
  const reversed = { ascending: "descending", descending: "ascending" };
  $("button", heading).onclick = () => sortBy(heading, reversed[heading.getAttribute("aria-sort")] ?? first);
}

addEventListener("DOMContentLoaded", () => {
  for (const [id, [column, order]] of Object.entries(place.sorted ?? {})) {
    const heading = document.getElementById(id)?.tHead.rows[0].cells[column];
    if (heading) sortBy(heading, order);
  }
});
for (const list of $$("details[id]")) list.open = place.open?.[list.id] ?? list.open;
addEventListener("leaving", () => {
  place.open = Object.fromEntries($$("details[id]").map((list) => [list.id, list.open]));
});

"use strict";
// Search the list of all pairs.

$("#search")?.addEventListener("input", ({ target }) => {
  const wanted = target.value.toLowerCase().split(/\s+/);
  for (const row of $$("#pairs tbody tr")) {
    row.hidden = !wanted.every((word) => row.textContent.toLowerCase().includes(word));
  }
});

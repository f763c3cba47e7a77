"use strict";
// What every page's script uses.

const $ = (selector, within = document) => within.querySelector(selector);
const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.filter(Boolean));
  return made;
}

function download(name, type, content) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

/** Where the reader was on this page: it outlasts Back and a reload, in this tab alone. */
const place = (() => {
  const name = `plagscan place ${location.pathname}`;
  let held = {};
  try {
    held = JSON.parse(sessionStorage[name]);
  } catch {} // a first visit, or a browser that keeps nothing
  addEventListener("pagehide", () => {
    dispatchEvent(new Event("leaving"));
    try {
      sessionStorage[name] = JSON.stringify(held);
    } catch {}
  });
  return held;
})();

/** As in names/spelling.py: Müller is muller and mueller. */
function spellings(text) {
  const lower = text.toLowerCase().normalize();
  if (/^[\0-\x7f]*$/.test(lower)) return [lower];
  const swapped = (letters, table) => letters.replace(/[^\0-\x7f]/g, (one) => table[one] ?? one);
  const optional = new RegExp(`[\\u0300-\\u036f]|${REPORT.letters.optional}`, "gu");
  const plain = (form) => swapped(form.normalize("NFKD").replace(optional, "").normalize(), REPORT.letters.plain);
  return [plain(lower), plain(swapped(lower, REPORT.letters.speltOut))];
}

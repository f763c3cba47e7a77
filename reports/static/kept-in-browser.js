"use strict";
// A report in a folder: the browser keeps its decisions, and a file carries them to the next scan.

const folder = new URL(document.body.dataset.root || ".", location.href);
// In Chrome all file:// pages share one storage, so each report keeps to its own part of it.
const scope = `plagscan ${folder.pathname} ${REPORT.anonymised ? "anonymised" : "named"} `;
// The embedded store writes a moment later, and must not put an older keystroke over a newer one.
const ownScope = REPORT.isOneFile ? scope : `page ${scope}`;
let sharedStore = null;

function adopt(others) {
  const newer = Object.entries(others).filter(([key, { time }]) => !(decisions[key]?.time >= time));
  Object.assign(decisions, Object.fromEntries(newer));
  if (newer.length) showDecisions();
}

function synchronise() {
  sharedStore?.postMessage({ scope, decisions }, "*");
  try {
    adopt(exchange(ownScope, decisions));
    adopt(exchange(scope, {}));
    return true;
  } catch {
    return false;
  }
}

function keep() {
  if (synchronise()) say("Kept in this browser.");
  else warn("This browser will not keep decisions. Save them before you leave this page.");
}

$("#save")?.addEventListener("click", () => {
  synchronise();
  download("decisions.json", "application/json", JSON.stringify({ format: 2, decisions }, null, 1));
  say("Move the file into this report’s folder, and the next scan will apply it.");
});

addEventListener("DOMContentLoaded", () => {
  synchronise();
  if (REPORT.isOneFile) return;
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

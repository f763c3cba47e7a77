"use strict";
// A report in the app, which saves each change as it is made. Only the changed fields are sent,
// with the notes as this tab last saw them, so that the app can keep what another tab wrote.

const LARGEST_ON_LEAVING = 60000; // bytes that a browser still sends after its page has gone
const tab = String(Math.random());
const seen = { ...REPORT.decisions };
const unsaved = new Map(); // by key: the changed fields, and the number of their last change
let changes = 0;
let isSending = false;

function keep(keys, change) {
  changes++;
  for (const key of keys) unsaved.set(key, [{ ...unsaved.get(key)?.[0], ...change }, changes]);
  say("Saving…");
  if (!isSending) sendAll();
}

function unsavedAsJson() {
  const edits = [...unsaved].map(([key, [fields]]) => {
    const { a, b, anchor } = decisions[key];
    const { note = "", private: own = "" } = seen[key] ?? {};
    return { key, a, b, anchor, fields, seen: { note, private: own } };
  });
  return new Blob([JSON.stringify({ tab, number: changes, edits })], { type: "application/json" });
}

async function ask(body) {
  const post = body && { method: "POST", body, keepalive: body.size < LARGEST_ON_LEAVING / 2 };
  const response = await fetch(REPORT.host, post);
  if (!response.ok) throw new Error(response.statusText);
  return response.json();
}

function adopt(stored) {
  for (const [key, decision] of Object.entries(stored)) {
    if (!unsaved.has(key)) seen[key] = decisions[key] = decision;
  }
  showDecisions();
}

async function sendAll() {
  isSending = true;
  while (unsaved.size) {
    const sent = changes;
    try {
      const stored = await ask(unsavedAsJson());
      for (const [key, [, number]] of unsaved) if (number <= sent) unsaved.delete(key);
      adopt(stored);
      warn("");
    } catch {
      warn("Your last change is not saved, because plagscan is not answering. If it has stopped, start it again and make the change there.");
      await new Promise((resolve) => setTimeout(resolve, 2000));
    }
  }
  isSending = false;
  say("Saved.");
}

async function refresh() {
  const asked = changes;
  const stored = await ask().catch(() => ({}));
  if (asked === changes && !isSending) adopt(stored);
}

addEventListener("focus", refresh);
addEventListener("pageshow", ({ persisted }) => persisted && refresh());
addEventListener("pagehide", () => unsaved.size && ask(unsavedAsJson()).catch(() => {}));
addEventListener("beforeunload", (event) => {
  const isAtRisk = !$("#not-saved").hidden || unsavedAsJson().size >= LARGEST_ON_LEAVING / 2;
  if (unsaved.size && isAtRisk) event.preventDefault();
});

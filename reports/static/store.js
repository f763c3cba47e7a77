"use strict";

/** Put the newer of these decisions into this page's storage, and return all that it holds. */
function exchange(scope, decisions) {
  const held = {};
  for (const name of Object.keys(localStorage)) {
    if (name.startsWith(scope)) held[name.slice(scope.length)] = JSON.parse(localStorage[name]);
  }
  for (const [key, decision] of Object.entries(decisions)) {
    if (held[key]?.time >= decision.time) continue;
    localStorage[scope + key] = JSON.stringify(decision);
    held[key] = decision;
  }
  return held;
}

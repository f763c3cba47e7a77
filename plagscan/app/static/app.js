"use strict";
// The app's own pages: fields that save themselves, questions before erasing, and progress.

const STEPS = { Preparing: "Finding the sentences", Reading: "Reading for meaning", Aligning: "Comparing passages" };
let saving = Promise.resolve();

function warn(words) {
  Object.assign($("#not-saved"), { textContent: words, hidden: !words });
}

function save(form, changed) {
  const body = new URLSearchParams({ changed });
  for (const { name, type, checked, value } of $$("input", form)) body.set(name, type === "checkbox" ? checked : value);
  saving = saving.then(async () => {
    const response = await fetch(form.dataset.saves, { method: "POST", body, keepalive: true }).catch(() => null);
    warn(response?.ok ? "" : "Your last change is not saved, because plagscan is not answering.");
    if (response?.ok) $(".saved", form)?.replaceChildren("Saved");
  });
}

addEventListener("change", ({ target }) => target.form?.dataset.saves && save(target.form, target.name));
addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("[data-saves] input")) return;
  event.preventDefault(); // it would press the row's Remove
  event.target.dispatchEvent(new Event("change", { bubbles: true }));
});

// A scan must see a correction that was typed just before the click.
$("#scan")?.addEventListener("click", (event) => {
  event.preventDefault();
  saving.then(() => event.target.form.submit());
});
for (const button of $$("[data-opens]")) button.onclick = () => $(`#${button.dataset.opens}`).showModal();

/** Only that part of the page is replaced, as the instructor may be typing in another. */
async function showOwners() {
  const page = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
  if ($("#failure", page) || !$("#owners", page)) return location.reload();
  $("#owners").replaceWith($("#owners", page));
  if ($("[data-progress]")) follow($("[data-progress]"));
}

async function follow(view) {
  for (;;) {
    const now = await fetch(view.dataset.progress).then((answer) => answer.json()).catch(() => null);
    warn(now ? "" : "plagscan is not answering. If it has stopped, start it again: nothing is lost.");
    if (now?.next) return location.replace(now.next);
    if (now && "next" in now) return view.id === "owners" ? showOwners() : location.reload();
    if (now) {
      const { message, done, total } = now;
      const amount = done ? `: ${done.toLocaleString("en")}${total ? ` of ${total.toLocaleString("en")}` : ""}` : "";
      $('[role="status"]', view).textContent = (STEPS[message] ?? message) + amount;
      if (total && done < total) Object.assign($("progress", view), { max: total, value: done });
      else $("progress", view).removeAttribute("value");
    }
    await new Promise((resolve) => setTimeout(resolve, now ? 250 : 2000));
  }
}

if ($("[data-progress]")) follow($("[data-progress]"));

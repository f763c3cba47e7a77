"use strict";
// The pair page: move between passages, and decide about them. Passages are numbered from 1.

const pair = pairs.get($("#pair"));
const items = $$("#passages li");
const whys = $$(".why");
const marks = { a: marksByPassage($("#side-a")), b: marksByPassage($("#side-b")) };
const marksOf = (number) => ["a", "b"].flatMap((side) => marks[side].get(String(number)) ?? []);
let current = 0;

/** Show both ends of a passage. The side that was clicked stays still, and the other lines up. */
function select(number, clickedSide) {
  const wasOpen = whys[current - 1]?.open ?? false;
  for (const old of $$(".current")) old.classList.remove("current");
  whys[Math.max(current, 1) - 1].hidden = true;
  current = number;
  Object.assign(whys[number - 1], { hidden: false, open: wasOpen });
  for (const part of [items[number - 1], $(`#a${number}`), $(`#b${number}`), ...marksOf(number)]) {
    part.classList.add("current");
  }
  $("#position").textContent = `Passage ${number} of ${items.length}`;
  items[number - 1].scrollIntoView({ block: "nearest" });
  lineUp(clickedSide);
}

function lineUp(stillSide, corrections = 3) {
  const pane = (side) => $(`#side-${side} .scroll`);
  const height = (side) =>
    $(`#${side}${current}`).getBoundingClientRect().top - pane(side).getBoundingClientRect().top;
  const wanted = stillSide ? height(stillSide) : 48;
  for (const side of ["a", "b"].filter((side) => side !== stillSide)) {
    const room = pane(side).clientHeight - 80;
    pane(side).scrollTop += height(side) - Math.max(16, Math.min(wanted, room));
  }
  // In a long text, paragraphs get their true height only once they are in view.
  if (corrections && $(".scroll.long")) requestAnimationFrame(() => lineUp(stillSide, corrections - 1));
}

const step = (by) => select(((current - 1 + by + items.length) % items.length) + 1);

onDecisions.push(() => {
  pair.passages.forEach((passage, index) => {
    const off = !counts(passage);
    Object.assign($("input", items[index]) ?? {}, { checked: off });
    if (items[index].classList.contains("off") === off) return;
    items[index].classList.toggle("off", off);
    for (const mark of marksOf(index + 1)) {
      const numbers = mark.dataset.passages.split(" ");
      mark.classList.toggle("counts", numbers.some((number) => counts(pair.passages[number - 1])));
    }
  });
  const { mark = "", note = "" } = decisions[pair.key] ?? {};
  $("#mark").value = mark;
  if ($("#note").value !== note) $("#note").value = note;
});

$("#mark").onchange = ({ target }) => decide(pair.key, pair, { mark: target.value });
$("#note").oninput = ({ target }) => decide(pair.key, pair, { note: target.value });
for (const button of $$("[data-export]")) button.onclick = () => exportFor(button.dataset.export);
addEventListener("beforeprint", () => {
  $("body > .record")?.remove();
  document.body.append(record("print"));
});
addEventListener("afterprint", () => $("body > .record")?.remove());

if (items.length) {
  $("#previous").onclick = () => step(-1);
  $("#next").onclick = () => step(1);
  items.forEach((item, index) => {
    $(".go", item).onclick = () => select(index + 1);
    $("input", item)?.addEventListener("change", ({ target }) =>
      decide(pair.passages[index].key, pair, { dismissed: target.checked }),
    );
  });
  for (const why of whys) $("summary", why).onclick = () => setTimeout(lineUp);
  for (const side of ["a", "b"]) {
    $(`#side-${side} .scroll`).onclick = (event) => {
      const { target } = event;
      if (target.matches(".badge")) {
        event.preventDefault();
        select(Number(target.id.slice(1)), side);
      } else if (target.matches("mark") && getSelection().isCollapsed) {
        // Where passages overlap, each click takes the next of them.
        const numbers = target.dataset.passages.split(" ").map(Number);
        select(numbers[(numbers.indexOf(current) + 1) % numbers.length], side);
      }
    };
  }
  addEventListener("keydown", ({ key, target, ctrlKey, metaKey, altKey }) => {
    if (ctrlKey || metaKey || altKey || target.matches("textarea, select")) return;
    const actions = {
      n: () => step(1),
      p: () => step(-1),
      d: () => $("input", items[current - 1])?.click(),
      w: () => $("summary", whys[current - 1]).click(),
    };
    actions[key.toLowerCase()]?.();
  });
  const linked = Number(location.hash.slice(2));
  select(items[linked - 1] ? linked : Math.max(pair.passages.findIndex(counts), 0) + 1);
}

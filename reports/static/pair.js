"use strict";
// The pair page: move between passages, and dismiss them. Passages are numbered from 1.

const [pair] = pairsOnPage;
const items = $$("#passages li");
const whys = $$(".why");
let current = 0;

function select(number, clickedSide, offset) {
  const wasOpen = whys[current - 1]?.open ?? false;
  for (const old of $$(".current")) old.classList.remove("current");
  whys[Math.max(current, 1) - 1].hidden = true;
  current = number;
  Object.assign(whys[number - 1], { hidden: false, open: wasOpen });
  const inTexts = SIDES.flatMap((side) => [$(`#${side}${number}`), ...marksOf(side, number)]);
  for (const part of [items[number - 1], ...inTexts]) part.classList.add("current");
  $("#position").textContent = `Passage ${number} of ${items.length}`;
  const [list, item] = [$("#passages"), items[number - 1]];
  const lowest = item.offsetTop + item.offsetHeight - list.clientHeight;
  list.scrollTop = Math.min(item.offsetTop, Math.max(list.scrollTop, lowest));
  lineUp(number, clickedSide, offset);
}

const step = (by) => select(((current - 1 + by + items.length) % items.length) + 1);

/** A text's place, as a paragraph and a distance: unseen paragraphs of a thesis have no true height. */
function placeIn(side) {
  const top = pane(side).getBoundingClientRect().top;
  const paragraphs = $$("p", pane(side));
  const first = Math.max(0, paragraphs.findIndex((one) => one.getBoundingClientRect().bottom > top));
  return [first, paragraphs[first].getBoundingClientRect().top - top];
}

function returnTo(side, [paragraph, distance], corrections = 3) {
  const top = $$("p", pane(side))[paragraph]?.getBoundingClientRect().top ?? 0;
  pane(side).scrollTop += top - pane(side).getBoundingClientRect().top - distance;
  if (corrections && $(".scroll.long")) requestAnimationFrame(() => returnTo(side, [paragraph, distance], corrections - 1));
}

onDecisions.push(() => {
  let hasChanged = false;
  pair.passages.forEach((passage, index) => {
    const off = !counts(passage);
    Object.assign($("input", items[index]) ?? {}, { checked: off });
    hasChanged ||= items[index].classList.contains("off") !== off;
    items[index].classList.toggle("off", off);
  });
  if (hasChanged) showMarks($(".sides"));
});

if (items.length) {
  $("#previous").onclick = () => step(-1);
  $("#next").onclick = () => step(1);
  items.forEach((item, index) => {
    $(".go", item).onclick = () => select(index + 1);
    $("input", item)?.addEventListener("change", ({ target }) =>
      decide([[pair, pair.passages[index]]], { dismissed: target.checked }),
    );
  });
  for (const why of whys) $("summary", why).onclick = () => setTimeout(() => lineUp(current));
  for (const side of SIDES) {
    pane(side).onclick = (event) => {
      const { target } = event;
      if (target.matches(".badge")) {
        event.preventDefault();
        select(Number(target.id.slice(1)), side);
      } else if (target.matches("mark") && getSelection().isCollapsed) {
        // Where passages overlap, each click takes the next of them.
        const numbers = target.dataset.passages.split(" ").map((name) => Number(name.slice(2)));
        const number = numbers[(numbers.indexOf(current) + 1) % numbers.length];
        select(number, side, offsetOf(event, side, number));
      }
    };
  }
  addEventListener("keydown", ({ key, target, ctrlKey, metaKey, altKey }) => {
    if (ctrlKey || metaKey || altKey || target.matches("textarea") || $("#exporting").open) return;
    const actions = {
      n: () => step(1),
      p: () => step(-1),
      d: () => $("input", items[current - 1])?.click(),
      w: () => $("summary", whys[current - 1]).click(),
    };
    actions[key.toLowerCase()]?.();
  });

  // Once the decisions are shown, and the browser has gone to any #a2 in the address.
  addEventListener("load", () => {
    const isReturn = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
    const before = isReturn && place.passage && pair.passages.findIndex(({ key }) => key === place.passage) + 1;
    const linked = Number(location.hash.slice(2));
    select(before || (items[linked - 1] ? linked : Math.max(pair.passages.findIndex(counts), 0) + 1));
    if (!before) return;
    whys[current - 1].open = place.isWhyOpen;
    for (const side of SIDES) returnTo(side, place[side]);
  });
  addEventListener("leaving", () => {
    if (!current) return;
    Object.assign(place, { passage: pair.passages[current - 1].key, isWhyOpen: whys[current - 1].open });
    for (const side of SIDES) place[side] = placeIn(side);
  });
}

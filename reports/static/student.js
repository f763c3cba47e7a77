"use strict";
// A student's text. Each source has its number and its colour.

const sources = $$("#sources li");
const ownMarks = marksByPassage($("#work"));
const sourceOf = (name) => sources[name.split("-")[0] - 1];

onDecisions.push(() => {
  showMarks($("#work"));
  for (const mark of $$("#work mark.counts")) {
    const name = mark.dataset.passages.split(" ").find((one) => !passageNamed(one) || counts(passageNamed(one)));
    mark.classList.remove(...[...mark.classList].filter((one) => one.startsWith("colour-")));
    mark.classList.add($(".badge", sourceOf(name)).classList[1]);
  }
});

// Sources can overlap, so pointing at one outlines all of its passages.
for (const item of sources) {
  const outline = (on) => () => {
    for (const [name, marks] of ownMarks) {
      if (sourceOf(name) === item) marks.forEach((mark) => mark.classList.toggle("current", on));
    }
  };
  for (const event of ["mouseenter", "focusin"]) item.addEventListener(event, outline(true));
  for (const event of ["mouseleave", "focusout"]) item.addEventListener(event, outline(false));
}

$("#work").addEventListener("click", ({ target }) => {
  if (!target.matches("mark") || !getSelection().isCollapsed) return;
  const [name] = target.dataset.passages.split(" ");
  location.href = `${$("a", sourceOf(name)).href}#a${name.split("-")[1]}`;
});

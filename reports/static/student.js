"use strict";
// A student's text. A mark's passages are named "<source>-<passage>", both counted from 1.

const sources = [...pairs];
const marks = marksByPassage(document);
const passagesOf = (mark) => mark.dataset.passages.split(" ").map((name) => name.split("-"));

onDecisions.push(() => {
  for (const mark of $$("mark[data-passages]")) {
    const counting = passagesOf(mark).find(([source, number]) =>
      counts(sources[source - 1][1].passages[number - 1]),
    );
    const colour = counting && $(".badge", sources[counting[0] - 1][0]).classList[1];
    mark.classList.remove("counts", ...[...mark.classList].filter((c) => c.startsWith("colour-")));
    if (counting) mark.classList.add("counts", colour);
  }
});

// Sources can overlap, so pointing at one outlines all of its passages.
sources.forEach(([item, pair], source) => {
  const own = pair.passages.flatMap((_, number) => marks.get(`${source + 1}-${number + 1}`) ?? []);
  const outline = (on) => () => own.forEach((mark) => mark.classList.toggle("current", on));
  for (const event of ["mouseenter", "focusin"]) item.addEventListener(event, outline(true));
  for (const event of ["mouseleave", "focusout"]) item.addEventListener(event, outline(false));
});

$("article").addEventListener("click", ({ target }) => {
  if (!target.matches("mark") || !getSelection().isCollapsed) return;
  const [source, number] = passagesOf(target)[0];
  location.href = `${$("a", sources[source - 1][0]).href}#a${number}`;
});

"use strict";
// Brings the two ends of a passage to one height, at the place that was clicked.

const SIDES = ["a", "b"];
const pane = (side) => $(`#side-${side} .scroll`);
const marks = Object.fromEntries(SIDES.map((side) => [side, marksByPassage(pane(side))]));
const marksOf = (side, number) => marks[side].get(`1-${number}`) ?? [];

/** How far into the passage a click fell, in characters. */
function offsetOf({ target, clientX, clientY }, side, number) {
  const own = marksOf(side, number);
  const before = own.slice(0, own.indexOf(target)).reduce((sum, mark) => sum + mark.textContent.length, 0);
  const caret = document.caretPositionFromPoint?.(clientX, clientY);
  const range = caret ? null : document.caretRangeFromPoint?.(clientX, clientY);
  const [node, within] = caret ? [caret.offsetNode, caret.offset] : [range?.startContainer, range?.startOffset];
  return before + (target.contains(node) ? within : 0);
}

/** The same place on the other side, by the shortest landmark that holds it. */
function counterpart(offset, side, number) {
  const turned = PAGE.landmarks[number - 1].map(([a, b, c, d]) => (side === "a" ? [a, b, c, d] : [c, d, a, b]));
  const holding = turned.filter(([start, end]) => start <= offset && offset < end);
  const [start, end, from, to] = holding.sort((x, y) => x[1] - x[0] - (y[1] - y[0]))[0] ?? turned[0];
  return Math.round(from + ((offset - start) * (to - from)) / (end - start || 1));
}

/** From the top of its pane. */
function heightOf(offset, side, number) {
  let box = $(`#${side}${number}`).getBoundingClientRect();
  for (const { firstChild: text } of offset ? marksOf(side, number) : []) {
    const range = new Range();
    range.setStart(text, Math.min(offset, text.length - 1));
    range.setEnd(text, range.startOffset + 1);
    box = range.getClientRects()[0] ?? text.parentNode.getBoundingClientRect();
    if ((offset -= text.length) < 0) break;
  }
  return box.top - pane(side).getBoundingClientRect().top;
}

/** The side that was clicked stays still. With no click, both go to the passage's start. */
function lineUp(number, stillSide, offset = 0, corrections = 3) {
  const wanted = stillSide ? heightOf(offset, stillSide, number) : 48;
  const there = offset && counterpart(offset, stillSide, number);
  for (const side of SIDES.filter((side) => side !== stillSide)) {
    const room = pane(side).clientHeight - 60;
    pane(side).scrollTop += heightOf(there, side, number) - Math.max(16, Math.min(wanted, room));
  }
  // In a long text, paragraphs get their true height only once they are in view.
  if (corrections && $(".scroll.long")) {
    requestAnimationFrame(() => lineUp(number, stillSide, offset, corrections - 1));
  }
}

// The review of the game so far, and saving it.

import { byId, html, part, svg } from "./dom";
import type { ReviewView } from "./messages";
import { SIDES } from "./seats";

const CURVE_HEIGHT = 150;
const MARGIN = { left: 42, right: 6, top: 10, bottom: 24 };

export function showReview(review: ReviewView | null): void {
  part("review").hidden = review === null;
  if (review === null) {
    return;
  }
  const list = (sentences: string[]): HTMLElement => html("ul", {}, ...sentences.map((text) => html("li", {}, text)));
  const mistakes = review.mistakes.length > 0 ? [html("h3", {}, "Moves to learn from"), list(review.mistakes)] : [];
  part("verdict").replaceChildren(
    list(review.sentences),
    html("h3", {}, `${SIDES[0]}'s chance to win, turn by turn`),
    drawCurve(review.chances, part("verdict").clientWidth),
    ...mistakes,
    html("p", { class: "aside" }, review.method),
  );
  byId("record", HTMLTextAreaElement).value = review.record;
  byId("save", HTMLAnchorElement).href = `data:text/plain;charset=utf-8,${encodeURIComponent(review.record)}`;
}

function drawCurve(chances: number[], width: number): SVGElement {
  const turns = chances.length - 1;
  const x = (turn: number): number => MARGIN.left + ((width - MARGIN.left - MARGIN.right) * turn) / turns;
  const y = (chance: number): number => MARGIN.top + (CURVE_HEIGHT - MARGIN.top - MARGIN.bottom) * (1 - chance);
  const grid = [0, 0.5, 1].flatMap((chance) => [
    svg("path", { d: `M${x(0)},${y(chance)}H${x(turns)}`, class: "grid" }),
    svg("text", { x: MARGIN.left - 6, y: y(chance), "text-anchor": "end" }, `${100 * chance}%`),
  ]);
  return svg(
    "svg",
    { viewBox: `0 0 ${width} ${CURVE_HEIGHT}`, class: "curve", role: "img", "aria-label": "A curve of that chance" },
    ...grid,
    svg("text", { x: x(0), y: CURVE_HEIGHT - 9 }, "Start"),
    svg("text", { x: x(turns), y: CURVE_HEIGHT - 9, "text-anchor": "end" }, `Turn ${turns}`),
    svg("polyline", { points: chances.map((chance, turn) => `${x(turn)},${y(chance)}`).join(" ") }),
  );
}

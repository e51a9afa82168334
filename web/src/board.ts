// The board with its pieces, the legal moves and the last ones.

import { svg } from "./dom";
import type { Layout, Point } from "./layout";
import type { MoveView, View } from "./messages";
import { points } from "./points";
import { isTurned, road } from "./road";
import { SIDES } from "./seats";

const HEAD_LENGTH = 9;
const SLIDE_MILLISECONDS = 380;

export interface Marks {
  /** The spaces that can be picked, and what picking one does. */
  targets: Map<number, () => void>;
  /** The legal moves that get an arrow. */
  offered: MoveView[];
  hinted: MoveView | undefined;
  /** Whether the last move has just been made, and so slides into place. */
  slides: boolean;
}

export function drawBoard(view: View, width: number, marks: Marks): SVGElement {
  const layout = view.board.folded ? points(view.board, width) : road(view.board, width);
  const countOn = (space: number): number => view.piles.find((pile) => pile.space === space)?.pieces.length ?? 0;
  const ends = ([from, to]: [number, number]): [Point, Point] => [
    layout.top(from, countOn(from)),
    layout.top(to, countOn(to)),
  ];
  const arrows = (moves: MoveView[], className: string): SVGElement[] =>
    moves.flatMap(({ path }) => (path ? [drawArrow(layout, ends(path), className)] : []));

  const lastPath = marks.slides ? view.trail.at(-1)?.path : null;
  const pieces = view.piles.flatMap((pile) => {
    const shapes = layout.pieces(pile);
    const isHome = pile.space === 0 || pile.space > view.board.track;
    if (lastPath?.[1] === pile.space && !isHome) {
      slide(shapes.at(-1), ends(lastPath));
    }
    return shapes;
  });

  const box = { width, height: layout.height, viewBox: `0 0 ${width} ${layout.height}` };
  const board = svg("svg", { ...box, role: "img", "aria-label": describe(view) }, ...layout.ground);
  for (const space of marks.targets.keys()) {
    const { x, y, width, height } = layout.box(space);
    board.append(svg("rect", { x: x + 1, y: y + 1, width: width - 2, height: height - 2, rx: 7, class: "target" }));
  }
  board.append(...pieces, ...arrows(view.trail, "trail"), ...arrows(marks.offered, "offered"));
  board.append(...arrows(marks.hinted ? [marks.hinted] : [], "hinted"));
  for (const [space, pick] of marks.targets) {
    const handle = svg("rect", { ...layout.box(space), class: "handle", "data-space": space });
    handle.addEventListener("click", pick);
    board.append(handle);
  }
  return board;
}

function drawArrow(layout: Layout, [from, to]: [Point, Point], className: string): SVGElement {
  const bow = layout.bow(from, to);
  const level = bow < 0 ? Math.min(from[1], to[1]) : Math.max(from[1], to[1]);
  const control: Point = [(from[0] + to[0]) / 2, level + bow];
  const angle = Math.atan2(to[1] - control[1], to[0] - control[0]);
  const barb = (turn: number): Point => [
    to[0] - HEAD_LENGTH * Math.cos(angle + turn),
    to[1] - HEAD_LENGTH * Math.sin(angle + turn),
  ];
  return svg(
    "g",
    { class: `arrow ${className}` },
    svg("path", { d: `M${from}Q${control} ${barb(0)}`, class: "shaft" }),
    svg("path", { d: `M${to}L${barb(0.5)}L${barb(-0.5)}Z` }),
  );
}

function slide(piece: SVGElement | undefined, [from, to]: [Point, Point]): void {
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) {
    const start = `translate(${from[0] - to[0]}px, ${from[1] - to[1]}px)`;
    piece?.animate({ transform: [start, "none"] }, { duration: SLIDE_MILLISECONDS, easing: "ease-in-out" });
  }
}

/** The position for a reader who cannot see it. */
function describe(view: View): string {
  const piles = view.piles.map((pile) => {
    const { space, pieces } = pile;
    const owner = pieces.at(-1) ?? 0;
    const own = pieces.filter((seat) => seat === owner).length;
    const place = space === 0 || space > view.board.track ? `in its ${view.board.home}` : `on ${space}`;
    const load = own < pieces.length ? `, holding ${pieces.length - own}` : "";
    return `${SIDES[owner]} has ${own} ${place}${load}${isTurned(pile) ? ", turned round" : ""}.`;
  });
  return ["The board.", ...piles].join(" ");
}

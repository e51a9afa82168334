// Buffa's board. The first half of the points runs right along the bottom, and the second back along the top.

import { svg } from "./dom";
import { type Box, type Layout, type Point, upTo } from "./layout";
import type { BoardView, PileView } from "./messages";
import { SEATS, type Seat, SIDES } from "./seats";

const NUMBERS_HEIGHT = 18;
const MAX_RADIUS = 17;
const MIN_FIELD_HEIGHT = 200;
/** The band across the middle, which shows who goes which way. */
const WAYS_HEIGHT = 30;
/** A point with more pieces shows this many, with the true number on the last. */
const MAX_SHOWN = 4;
/** On narrower points, only the odd ones are numbered. */
const MIN_WIDTH_FOR_NUMBER = 16;
/** The tray for the hands, and the bar, in widths of a point. */
const TRAY = 1.3;
const BAR = 0.3;

export function points(board: BoardView, width: number): Layout {
  const columns = Math.ceil(board.track / 2);
  const columnAfterBar = board.track % 4 === 0 ? board.track / 4 : columns;
  const pointWidth = width / (columns + TRAY + (columnAfterBar < columns ? BAR : 0));
  const radius = Math.min(MAX_RADIUS, 0.46 * pointWidth);
  const fieldHeight = Math.max(MIN_FIELD_HEIGHT, 4 * Math.min(MAX_SHOWN, board.pieces + 1) * radius + WAYS_HEIGHT);
  const height = fieldHeight + 2 * NUMBERS_HEIGHT;

  const isHand = (space: number): boolean => space === 0 || space > board.track;
  const isBelow = (space: number): boolean => space <= columns;
  const box = (space: number): Box => {
    const column = isBelow(space) ? space - 1 : 2 * columns - space;
    const x = isHand(space) ? 0 : (TRAY + column + (column >= columnAfterBar ? BAR : 0)) * pointWidth;
    const gap = isHand(space) ? 0 : WAYS_HEIGHT / 2;
    const y = isBelow(space) ? height / 2 + gap : NUMBERS_HEIGHT;
    return { x, y, width: isHand(space) ? (TRAY - 0.15) * pointWidth : pointWidth, height: fieldHeight / 2 - gap };
  };
  /** The place at a distance from the base of a point, toward the middle of the board. */
  const inward = (space: number, distance: number): Point => [
    box(space).x + box(space).width / 2,
    isBelow(space) ? height - NUMBERS_HEIGHT - distance : NUMBERS_HEIGHT + distance,
  ];
  const top = (space: number, count: number): Point =>
    inward(space, 1 + radius * (2 * Math.min(Math.max(count, 1), MAX_SHOWN) - 1));

  const drawSpace = (space: number): SVGElement[] => {
    const [x, y] = inward(space, -NUMBERS_HEIGHT / 2);
    const name = isHand(space) ? board.home : pointWidth >= MIN_WIDTH_FOR_NUMBER || space % 2 === 1 ? space : "";
    const label = svg("text", { x, y, class: "number small" }, String(name));
    if (isHand(space)) {
      return [svg("rect", { ...box(space), class: "masonry" }), label];
    }
    const base = inward(space, 0)[1];
    const d = `M${x - pointWidth / 2},${base}L${inward(space, (fieldHeight - WAYS_HEIGHT) / 2)}L${x + pointWidth / 2},${base}`;
    return [svg("path", { d, class: space % 2 === 0 ? "point" : "point odd" }), label];
  };

  const pieces = (pile: PileView): SVGElement[] =>
    pile.pieces.slice(0, MAX_SHOWN).map((seat, level) => {
      const [x, y] = top(pile.space, level + 1);
      const piece = svg("g", { class: `piece seat-${seat}` }, svg("circle", { cx: x, cy: y, r: radius - 0.5 }));
      if (level === 0 && pile.pieces.length > MAX_SHOWN) {
        piece.append(svg("text", { x, y, "font-size": Math.max(11, 1.2 * radius) }, String(pile.pieces.length)));
      }
      return piece;
    });

  /** Both sides enter from the left, go round by the right, and bear off at the left of the other row. */
  const drawWay = (seat: Seat): SVGElement => {
    const y = height / 2 + (seat === 0 ? 7 : -7);
    const [first, last] = seat === 0 ? [1, board.track] : [board.track, 1];
    const words = `${SIDES[seat]} → ${first} to ${last}, then bears off`;
    return svg("text", { x: TRAY * pointWidth + 4, y, class: "way" }, words);
  };

  const field = { x: TRAY * pointWidth, y: NUMBERS_HEIGHT, width: width - TRAY * pointWidth, height: fieldHeight };
  const bar = { ...field, x: (TRAY + columnAfterBar) * pointWidth, width: BAR * pointWidth };
  return {
    height,
    ground: [
      svg("rect", { ...field, class: "tile" }),
      ...(columnAfterBar < columns ? [svg("rect", { ...bar, class: "masonry" })] : []),
      ...upTo(board.track + 1).flatMap(drawSpace),
      ...SEATS.map(drawWay),
    ],
    box,
    top,
    pieces,
    bow: (from, to) => Math.sign(height - from[1] - to[1]) * 3 * radius,
  };
}

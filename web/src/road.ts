// Puluc's board: a road between two cities, which winds if it is too long for one row.

import { svg } from "./dom";
import { type Box, type Layout, type Point, upTo } from "./layout";
import type { BoardView, PileView } from "./messages";
import { SIDES } from "./seats";

const MIN_SPACE_WIDTH = 29;
const WRAPPED_SPACE_WIDTH = 36;
const MAX_PIECE_WIDTH = 46;
/** Above the stacks, for arrows. */
const SKY = 34;
const ROAD_HEIGHT = 28;
const CITY_HEIGHT = 24;
/** A road of several rows has lower ones, so that it fits a phone with the buttons. */
const WINDING_SHARE = 0.4;

/** Whether it is a free piece that has turned round at the far end. */
export function isTurned(pile: PileView): boolean {
  return pile.pieces.length === 1 && pile.heads_down !== null;
}

export function road(board: BoardView, width: number): Layout {
  const places = board.track + 2;
  const rows = width / places >= MIN_SPACE_WIDTH ? 1 : Math.ceil(places / Math.floor(width / WRAPPED_SPACE_WIDTH));
  const columns = Math.ceil(places / rows);
  const spaceWidth = width / columns;
  const pieceWidth = Math.min(MAX_PIECE_WIDTH, 0.84 * spaceWidth);
  const pieceHeight = Math.min(Math.max(11, 0.36 * pieceWidth), (rows > 1 ? 38 : 110) / board.pieces);
  const [sky, cityHeight] = rows > 1 ? [WINDING_SHARE * SKY, WINDING_SHARE * CITY_HEIGHT] : [SKY, CITY_HEIGHT];
  const rowHeight = sky + cityHeight + Math.max(3, board.pieces) * pieceHeight + ROAD_HEIGHT;

  const rowOf = (space: number): number => Math.floor(space / columns);
  const runsRight = (space: number): boolean => rowOf(space) % 2 === 0;
  const isCity = (space: number): boolean => space === 0 || space === places - 1;
  const box = (space: number): Box => {
    const column = runsRight(space) ? space % columns : columns - 1 - (space % columns);
    return { x: column * spaceWidth, y: rowOf(space) * rowHeight, width: spaceWidth, height: rowHeight };
  };
  const foot = (space: number): Point => [box(space).x + spaceWidth / 2, box(space).y + rowHeight - ROAD_HEIGHT];
  const top = (space: number, count: number): Point => {
    const [x, y] = foot(space);
    return [x, y - (isCity(space) ? cityHeight : 0) - count * pieceHeight];
  };

  const drawSpace = (space: number): SVGElement[] => {
    const [x, y] = foot(space);
    const isSafe = board.safe.includes(space);
    const tile = { x: box(space).x + 1, y: y + 2, width: spaceWidth - 2, height: ROAD_HEIGHT - 4, rx: 5 };
    const name = isCity(space) ? SIDES[space === 0 ? 0 : 1] : String(space);
    const shapes = [
      svg("rect", { ...tile, class: isCity(space) ? "masonry" : isSafe ? "tile safe" : "tile" }),
      svg("text", { x, y: y + ROAD_HEIGHT / 2, class: isCity(space) ? "number small" : "number" }, name),
    ];
    if (isSafe) {
      shapes.push(svg("text", { x, y: y - 8, class: "number small" }, "safe"));
    }
    for (const step of isCity(space) ? [0, 1, 2] : []) {
      const stepWidth = Math.min(spaceWidth - 2, 76) * (1 - 0.16 * step);
      const height = cityHeight / 3;
      const block = { x: x - stepWidth / 2, y: y + 2 - (step + 1) * height, width: stepWidth, height };
      shapes.push(svg("rect", { ...block, class: "masonry" }));
    }
    return shapes;
  };

  /** A maize kernel before a space, or the ramp that leads down to it from the row above. */
  const drawJoin = (space: number): SVGElement => {
    const [[fromX, fromY], [x, y]] = [foot(space - 1), foot(space)];
    if (fromY !== y) {
      return svg("path", { d: `M${x},${fromY + ROAD_HEIGHT}V${y}`, class: "ramp" });
    }
    const size = Math.min(4, spaceWidth / 11);
    return svg("ellipse", { cx: (fromX + x) / 2, cy: y + ROAD_HEIGHT / 2, rx: size, ry: 1.7 * size, class: "maize" });
  };

  const pieces = (pile: PileView): SVGElement[] =>
    pile.pieces.map((seat, level) => {
      const [x, y] = top(pile.space, level + 1);
      const shape = { x: x - pieceWidth / 2, y, width: pieceWidth, height: pieceHeight - 1, rx: pieceHeight / 2.2 };
      const piece = svg("g", { class: `piece seat-${seat}${isTurned(pile) ? " turned" : ""}` }, svg("rect", shape));
      if (level === pile.pieces.length - 1 && !isCity(pile.space)) {
        // The top piece shows which way it is going.
        const way = (pile.heads_down ?? seat === 1) === runsRight(pile.space) ? -1 : 1;
        const size = 0.24 * pieceHeight;
        const middle = y + (pieceHeight - 1) / 2;
        const d = `M${x - way * size},${middle - size}l${2 * way * size},${size}l${-2 * way * size},${size}`;
        piece.append(svg("path", { d, class: "heading" }));
      }
      return piece;
    });

  const spaces = upTo(places - 1);
  return {
    height: rows * rowHeight,
    ground: [...spaces.flatMap(drawSpace), ...spaces.slice(1).map(drawJoin)],
    box,
    top,
    pieces,
    bow: (from, to) => -Math.min(sky + 12, 22 + Math.abs(to[0] - from[0]) / 5),
  };
}

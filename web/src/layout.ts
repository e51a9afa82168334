// What the two boards have in common. Sizes are in pixels.

import type { PileView } from "./messages";

export type Point = [number, number];

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Layout {
  height: number;
  /** The empty board. */
  ground: SVGElement[];
  /** All of a space, a city or a hand. */
  box(space: number): Box;
  /** Where the top piece of so many lies, which is where arrows start and end. */
  top(space: number, count: number): Point;
  /** A shape for each piece that is drawn, from the bottom. */
  pieces(pile: PileView): SVGElement[];
  /** How far down an arrow between two points bows. */
  bow(from: Point, to: Point): number;
}

export function upTo(last: number): number[] {
  return Array.from({ length: last + 1 }, (_, number) => number);
}

// What the page and the module say to each other. src/tabletop/messages.rs has the same types, and says what they mean.

export type Seat = 0 | 1;
export type Sitter = "person" | "novice" | "casual" | "expert";
export type Action = "cast" | "think" | { enter: string } | { move: number };
export type Request = { start: Setup } | { act: Action } | "undo" | "hint" | "review";

export const SIDES = ["Dark", "Light"] as const;
export const SEATS = [0, 1] as const;

export interface RuleSettings {
  game: string;
  options: [string, string][];
}

export interface Setup {
  rules: RuleSettings;
  players: [Sitter, Sitter];
  seed: number;
  actions: Action[];
}

export interface View {
  board: Board;
  piles: Pile[];
  scores: [number, number];
  seat: Seat;
  phase: "throw" | "choice" | "won";
  thrown: Thrown | null;
  moves: Move[];
  trail: Move[];
  news: { seat: Seat; text: string }[];
  chance: number;
  can_undo: boolean;
  actions: Action[];
  hint: { place: number; text: string } | null;
  review: Review | null;
}

export interface Board {
  track: number;
  pieces: number;
  folded: boolean;
  safe: number[];
  home: string;
  gone: string;
  numbers_a_throw: number;
  numbers: number[];
}

export interface Pile {
  space: number;
  pieces: Seat[];
  heads_down: boolean | null;
}

export interface Thrown {
  seat: Seat;
  text: string;
  sticks: boolean[][];
  dice: number[];
  used: number[];
}

export interface Move {
  path: [number, number] | null;
  text: string;
  captures: boolean;
}

export interface Review {
  sentences: string[];
  mistakes: string[];
  method: string;
  chances: number[];
  record: string;
}

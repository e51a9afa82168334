// Made from src/tabletop/messages.rs by a test there.

export const VERSION = 2;

export type Request = { "start": Setup } | { "act": Action } | "undo" | "hint" | "review";

export type Setup = { rules: RuleSettings, 
/**
 * By seat.
 */
players: [Sitter, Sitter], seed: number, actions: Array<Action>, };

export type RuleSettings = { game: string, 
/**
 * Those that are not at their defaults, as flags spell them.
 */
options: Array<[string, string]>, };

export type Sitter = "person" | "novice" | "casual" | "expert";

export type Action = "cast" | { "enter": string } | { "move": number } | "think";

export type View = { board: BoardView, piles: Array<PileView>, scores: [number, number], 
/**
 * Who must act, or has won.
 */
seat: 0 | 1, phase: "throw" | "choice" | "won", thrown: ThrownView | null, moves: Array<MoveView>, 
/**
 * The moves made with the latest throw that moved anything.
 */
trail: Array<MoveView>, 
/**
 * What came of each of the last few throws, the latest last.
 */
news: Array<News>, 
/**
 * The first seat's, as the expert judges it.
 */
chance: number, 
/**
 * Whether the player who is to throw can move with no throw at all.
 */
must_pass: boolean, can_undo: boolean, actions: Array<Action>, hint: Hint | null, review: ReviewView | null, };

export type BoardView = { track: number, pieces: number, folded: boolean, safe: Array<number>, home: string, gone: string, 
/**
 * How many numbers make a throw, and what each may be.
 */
numbers_a_throw: number, numbers: Array<number>, };

export type PileView = { space: number, 
/**
 * The seat of each piece, from the bottom.
 */
pieces: (0 | 1)[], 
/**
 * Whether it heads for the lower numbers, if it is a stack with prisoners or a turned piece.
 */
heads_down: boolean | null, };

export type ThrownView = { seat: 0 | 1, text: string, 
/**
 * For each throw of the sticks, whether each is face up.
 */
sticks: Array<Array<boolean>>, 
/**
 * The numbers, where there are no sticks to show.
 */
dice: Array<number>, 
/**
 * Those that have been played, while others are still to be.
 */
used: Array<number>, };

export type MoveView = { 
/**
 * Where it starts and ends, unless it is stopping.
 */
path: [number, number] | null, text: string, captures: boolean, };

export type News = { seat: 0 | 1, text: string, };

export type Hint = { 
/**
 * A place in the view's list of moves.
 */
place: number, text: string, };

export type ReviewView = { sentences: Array<string>, mistakes: Array<string>, method: string, 
/**
 * The first seat's, before turn 1 and after each turn.
 */
chances: Array<number>, 
/**
 * The game as `puluc review` reads it.
 */
record: string, };

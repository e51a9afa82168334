// What the reader can do now: a prompt, buttons, and the same moves marked on the board.

import { button, capital } from "./dom";
import type { Action, MoveView, Setup, View } from "./messages";
import { SIDES } from "./seats";

/** With more moves than this, the reader first picks a piece. */
const MAX_MOVES_AT_ONCE = 6;

/** A decision that is half made. */
export interface Draft {
  /** The space whose piece has been picked. */
  from?: number;
  /** The space that has been picked, where several arrows end. */
  to?: number;
  /** The real dice that have been entered. */
  numbers?: number[];
}

export interface Controls {
  prompt: string;
  buttons: HTMLElement[];
  targets: Map<number, () => void>;
  offered: MoveView[];
}

export interface Table {
  view: View;
  players: Setup["players"];
  draft: Draft;
  hasRealThrows: boolean;
  act(action: Action): void;
  amend(draft: Draft): void;
  playAgain(): void;
}

export function controls(table: Table): Controls {
  const { view, players } = table;
  const name = SIDES[view.seat];
  const isPerson = players[view.seat] === "person";
  const isYou = isPerson && players.some((sitter) => sitter !== "person");
  const only = (prompt: string, ...buttons: HTMLElement[]): Controls => ({
    prompt,
    buttons,
    targets: new Map(),
    offered: [],
  });

  if (view.phase === "won") {
    return only(isYou ? "You win!" : `${name} wins.`, button("Play again", "primary", table.playAgain));
  }
  if (view.must_pass) {
    return only(`${isYou ? "You" : name} cannot move, whatever the throw.`);
  }
  if (view.phase === "throw" && table.hasRealThrows) {
    return only(`What did ${isYou ? "you" : name} throw?`, ...numberButtons(table));
  }
  if (!isPerson) {
    return only(`${name} is playing…`);
  }
  if (view.phase === "throw") {
    const isAgain = view.thrown?.seat === view.seat;
    return only(
      isAgain ? `${isYou ? "You have" : `${name} has`} another throw.` : isYou ? "Your turn." : `${name}'s turn.`,
      button(isAgain ? "Throw again" : "Throw", "primary throw", () => table.act("cast")),
    );
  }
  return choosing(table, isYou ? "" : `${name}: `);
}

function numberButtons({ view, draft, act, amend }: Table): HTMLElement[] {
  const entered = draft.numbers ?? [];
  const enter = (number: number): void => {
    const numbers = [...entered, number];
    if (numbers.length < view.board.numbers_a_throw) {
      amend({ numbers });
    } else {
      act({ enter: numbers.join(",") });
    }
  };
  const buttons = view.board.numbers.map((number) => button(String(number), "primary numeral", () => enter(number)));
  return entered.length > 0 ? [...buttons, button(`Clear ${entered.join(", ")}`, "", () => amend({}))] : buttons;
}

function choosing({ view, draft, act, amend }: Table, address: string): Controls {
  const make = (move: MoveView): void => act({ move: view.moves.indexOf(move) });
  const moveButton = (move: MoveView): HTMLElement =>
    button(capital(move.text), move.captures ? "primary move captures" : "primary move", () => make(move));
  const movesFrom = (space: number): MoveView[] => view.moves.filter(({ path }) => path?.[0] === space);
  const pick = (from: number): void => {
    const [move, ...others] = movesFrom(from);
    if (move && others.length === 0) {
      make(move);
    } else {
      amend(from === draft.from ? {} : { from });
    }
  };
  const starts = [...new Set(view.moves.flatMap(({ path }) => (path ? [path[0]] : [])))].sort((a, b) => a - b);
  const targets = new Map(starts.map((from) => [from, () => pick(from)]));

  if (draft.from !== undefined) {
    const offered = movesFrom(draft.from);
    const ends = new Map(offered.map((move) => [move.path?.[1] ?? 0, () => make(move)]));
    ends.set(draft.from, () => amend({}));
    const buttons = [...offered.map(moveButton), button("Another piece", "", () => amend({}))];
    return { prompt: `${address}Where to?`, buttons, targets: ends, offered };
  }
  if (view.moves.length > MAX_MOVES_AT_ONCE && view.board.folded) {
    const nameOf = (space: number): string => (space === 0 || space > view.board.track ? view.board.home : `${space}`);
    const picks = starts.map((from) => button(capital(nameOf(from)), "primary numeral", () => amend({ from })));
    const stopping = view.moves.filter(({ path }) => !path).map(moveButton);
    // The hint's arrow is the only one on the board.
    const hinted = view.hint ? view.moves[view.hint.place] : undefined;
    if (hinted?.path) {
      targets.set(hinted.path[1], () => make(hinted));
    }
    return { prompt: `${address}Move from where?`, buttons: [...picks, ...stopping], targets, offered: [] };
  }
  // The end of an arrow plays its move, even where another arrow starts. Several arrows may end on one space.
  const offered = view.moves.filter(({ path }) => draft.to === undefined || path?.[1] === draft.to);
  for (const to of new Set(offered.flatMap(({ path }) => (path ? [path[1]] : [])))) {
    const [move, ...others] = offered.filter(({ path }) => path?.[1] === to);
    targets.set(to, () => (move && others.length === 0 ? make(move) : amend(to === draft.to ? {} : { to })));
  }
  if (draft.to !== undefined) {
    const starts = new Map(offered.map((move) => [move.path?.[0] ?? 0, () => make(move)]));
    const buttons = [...offered.map(moveButton), button("Another move", "", () => amend({}))];
    return { prompt: `${address}With which piece?`, buttons, targets: starts, offered };
  }
  const prompt = view.moves.length === 1 ? "There is only one move." : "Choose a move, here or on the board.";
  return { prompt: address + prompt, buttons: offered.map(moveButton), targets, offered };
}

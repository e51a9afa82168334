// Keeps the second half of a double tap from landing on whatever the first has brought up.

import { part } from "./dom";

const DOUBLE_TAP_MILLISECONDS = 400;
/** The end of a game is worth a longer look. */
const AFTER_A_WIN_MILLISECONDS = 1200;

let deafUntil = 0;

/** The buttons and the board have just changed under the reader's finger. */
export function holdTaps(isWon: boolean): void {
  deafUntil = performance.now() + (isWon ? AFTER_A_WIN_MILLISECONDS : DOUBLE_TAP_MILLISECONDS);
}

export function guardTaps(): void {
  const guard = (event: Event): void => {
    // A click that comes from the keyboard has no count of taps.
    const isTooSoon = event instanceof MouseEvent && event.detail > 0 && performance.now() < deafUntil;
    if (isTooSoon || (event instanceof KeyboardEvent && event.repeat && event.key === "Enter")) {
      event.stopPropagation();
      event.preventDefault();
    }
  };
  part("table").addEventListener("click", guard, { capture: true });
  part("table").addEventListener("keydown", guard, { capture: true });
}

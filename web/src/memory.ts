// Keeps the game and the settings over a reload, and the same in every tab.

import type { Setup } from "./messages";

export interface Memory {
  format: 1;
  setup: Setup;
  /** The game that the latest new one took the place of. */
  previous?: Setup | undefined;
  /** The value of each setting, by the id of its control. */
  settings: Record<string, string | boolean>;
}

/** Pages with other rules or another title keep their games apart. */
const KEY = `puluc ${document.title} ${document.getElementById("game")?.dataset.offers}`;

/** The best that the browser allows. A sandboxed iframe has none, and a cross-site one may have none. */
const storage: Storage | undefined = (["localStorage", "sessionStorage"] as const).flatMap((name) => {
  try {
    window[name].setItem("puluc", "");
    window[name].removeItem("puluc");
    return [window[name]];
  } catch {
    return [];
  }
})[0];

/** Whether the game outlasts a reload of the page that this one is in. */
export const isKept = storage !== undefined || window.parent === window;

/** What this tab last read or wrote. */
let known: string | null = null;

function stored(): string | null {
  // Without storage, the name of a window outlasts a reload of that window alone.
  return storage ? storage.getItem(KEY) : window.name.startsWith(KEY) ? window.name.slice(KEY.length) : null;
}

export function remember(memory: Memory): void {
  const text = JSON.stringify(memory);
  try {
    if (storage) {
      storage.setItem(KEY, text);
    } else {
      window.name = KEY + text;
    }
    known = text;
  } catch {
    // The storage is full, and keeps an earlier state of the game.
  }
}

/** What is stored, unless this tab knows it already. */
export function recall(): Memory | null {
  if (stored() === known) {
    return null;
  }
  known = stored();
  try {
    const memory: Memory | null = JSON.parse(known ?? "null");
    return memory?.format === 1 ? memory : null;
  } catch {
    return null;
  }
}

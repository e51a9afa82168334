// Keeps the game and the settings over a reload.

import type { Setup } from "./messages";

export interface Memory {
  format: 1;
  setup: Setup;
  /** The value of each setting, by the id of its control. */
  settings: Record<string, string | boolean>;
}

/** Pages with other rules or another title keep their games apart. */
function key(): string {
  return `puluc ${document.title} ${document.getElementById("game")?.dataset.offers}`;
}

export function remember(memory: Memory): void {
  const text = JSON.stringify(memory);
  try {
    localStorage.setItem(key(), text);
  } catch {
    // A sandboxed iframe has no storage, but the name of its window outlasts a reload.
    window.name = key() + text;
  }
}

export function recall(): Memory | null {
  let text = window.name.startsWith(key()) ? window.name.slice(key().length) : null;
  try {
    text ??= localStorage.getItem(key());
    const memory: Memory | null = JSON.parse(text ?? "null");
    return memory?.format === 1 ? memory : null;
  } catch {
    return null;
  }
}

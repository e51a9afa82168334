// The controls under the game: what the next game is, and how this one is shown.

import { byId, part } from "./dom";
import type { Memory } from "./memory";
import type { RuleSettings, Setup, Sitter } from "./messages";

export const MENUS = ["offer", "opponent", "side"] as const;
export const SWITCHES = ["show-chance", "real-throws", "quick"] as const;

const offers: { rules: RuleSettings }[] = JSON.parse(part("game").dataset.offers ?? "[]");

function chosen(id: (typeof MENUS)[number]): string {
  return byId(id, HTMLSelectElement).value;
}

export function isOn(id: (typeof SWITCHES)[number]): boolean {
  return byId(id, HTMLInputElement).checked;
}

export function readSettings(): Memory["settings"] {
  return Object.fromEntries([...MENUS.map((id) => [id, chosen(id)]), ...SWITCHES.map((id) => [id, isOn(id)])]);
}

export function restoreSettings(settings: Memory["settings"]): void {
  for (const id of MENUS) {
    byId(id, HTMLSelectElement).value = String(settings[id]);
  }
  for (const id of SWITCHES) {
    byId(id, HTMLInputElement).checked = settings[id] === true;
  }
}

export function newSetup(): Setup {
  const offer = offers[Number(chosen("offer"))];
  if (!offer) {
    throw new Error("the page offers no such rules");
  }
  const opponent = chosen("opponent") as Sitter;
  const players: Setup["players"] = chosen("side") === "0" ? ["person", opponent] : [opponent, "person"];
  return { rules: offer.rules, players, seed: crypto.getRandomValues(new Uint32Array(1))[0] ?? 0, actions: [] };
}

/** Shows the rules of the game in play, and whether the menus now ask for another. */
export function showRules(setup: Setup): void {
  const isSame = (one: unknown, other: unknown): boolean => JSON.stringify(one) === JSON.stringify(other);
  document.querySelectorAll<HTMLElement>(".rules").forEach((rules, place) => {
    rules.hidden = place !== offers.findIndex((offer) => isSame(offer.rules, setup.rules));
    if (!rules.hidden) {
      part("variant").textContent = rules.dataset.name ?? "";
    }
  });
  const next = newSetup();
  const computerOf = ({ players }: Setup): Sitter | undefined => players.find((sitter) => sitter !== "person");
  part("offer-pending").hidden = isSame(next.rules, setup.rules);
  part("opponent-pending").hidden = computerOf(next) === computerOf(setup);
  part("side-pending").hidden = computerOf(setup) === undefined || setup.players[Number(chosen("side"))] === "person";
}

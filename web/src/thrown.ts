// The sticks or dice, as they fell.

import { html } from "./dom";
import type { ThrownView } from "./messages";
import { SIDES } from "./seats";

/** The places of a die's pips, on a grid of three by three. */
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

export function drawThrown(thrown: ThrownView, hasPips: boolean, tumbles: boolean): HTMLElement[] {
  const sticks = thrown.sticks.map((fall) => html("span", { class: "fall" }, ...fall.map(drawStick)));
  const dice = thrown.dice.map((number) => drawDie(number, hasPips));
  for (const number of thrown.used) {
    const isUnused = (die: HTMLElement, place: number): boolean =>
      thrown.dice[place] === number && !die.classList.contains("used");
    dice.find(isUnused)?.classList.add("used");
  }
  return [
    html("div", { class: tumbles ? "things tumbling" : "things", "aria-hidden": "true" }, ...sticks, ...dice),
    html("p", {}, `${SIDES[thrown.seat]} threw `, html("b", {}, thrown.text)),
  ];
}

function drawStick(isFaceUp: boolean): HTMLElement {
  return html("span", { class: isFaceUp ? "stick marked" : "stick" });
}

function drawDie(number: number, hasPips: boolean): HTMLElement {
  const pips = hasPips ? PIPS[number] : undefined;
  if (!pips) {
    return html("span", { class: "die numeral" }, String(number));
  }
  const drawPip = (place: number): HTMLElement =>
    html("i", { style: `grid-area: ${Math.floor(place / 3) + 1} / ${(place % 3) + 1}` });
  return html("span", { class: "die" }, ...pips.map(drawPip));
}

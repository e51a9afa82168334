// Who plays, the score, and the bar of the win chance.

import { html } from "./dom";
import type { Setup, View } from "./messages";
import { SEATS, type Seat, SIDES } from "./seats";

export function drawToken(seat: Seat): HTMLElement {
  return html("span", { class: `token seat-${seat}` });
}

export function drawPlayers(view: View, players: Setup["players"]): HTMLElement[] {
  const isBetweenFriends = players.every((sitter) => sitter === "person");
  return SEATS.map((seat) => {
    const who = players[seat] === "person" ? "you" : players[seat];
    const name = html("b", {}, isBetweenFriends ? SIDES[seat] : `${SIDES[seat]}: ${who}`);
    const score = html("small", {}, `${view.scores[seat]} of ${view.board.pieces} ${view.board.gone}`);
    const className = view.seat === seat ? "player active" : "player";
    return html("div", { class: className }, drawToken(seat), html("span", {}, name, score));
  });
}

export function drawChance(view: View): HTMLElement[] {
  // A game that is still open never looks decided.
  const [least, most] = view.phase === "won" ? [0, 100] : [1, 99];
  const percent = Math.min(most, Math.max(least, Math.round(100 * view.chance)));
  return [
    html("b", {}, `${SIDES[0]} ${percent}%`),
    html("div", { class: "bar" }, html("div", { style: `width: ${percent}%` })),
    html("b", {}, `${100 - percent}% ${SIDES[1]}`),
    html("small", {}, "The chance to win, as the expert judges it"),
  ];
}

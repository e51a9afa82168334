// What has just happened, shown over the board and told to screen readers.

import { html, part } from "./dom";
import type { Setup, View } from "./messages";
import { SIDES } from "./seats";

const MAX_LINES_SPOKEN = 6;

/** Marks what one action did to the game. */
export function announce(before: View, after: View, players: Setup["players"]): void {
  const news = after.news.at(-1);
  // A person hears their own throw at once, and the computer's once it has been played.
  if (news && (after.phase !== "choice" || (before.phase === "throw" && players[after.seat] === "person"))) {
    part("spoken").append(html("p", {}, news.text));
    if (part("spoken").children.length > MAX_LINES_SPOKEN) {
      part("spoken").firstChild?.remove();
    }
  }
  const moment = momentOf(before, after, players);
  if (moment) {
    const [kind, words] = moment;
    part("moment").replaceChildren(html("b", { class: `${kind} seat-${before.seat}` }, words));
  }
}

export function clearMoment(): void {
  part("moment").replaceChildren();
}

function momentOf(before: View, after: View, players: Setup["players"]): [string, string] | undefined {
  const name = SIDES[before.seat];
  const scored = after.scores[before.seat] - before.scores[before.seat];
  if (after.phase === "won") {
    const isYou = players[after.seat] === "person" && players.some((sitter) => sitter !== "person");
    return ["win", isYou ? "You win!" : `${name} wins!`];
  }
  if (scored > 0) {
    return ["score", after.board.folded ? `${name} bears off` : `${name} scores ${scored}!`];
  }
  if (before.phase === "choice" && after.trail.at(-1)?.captures) {
    return ["capture", after.board.folded ? `${name} hits!` : `${name} captures!`];
  }
  return undefined;
}

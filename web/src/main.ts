// The page of `puluc play`. It draws what the module says, and passes on what the reader does.

import { drawBoard } from "./board";
import { controls, type Draft } from "./controls";
import { byId, html, part } from "./dom";
import { recall, remember } from "./memory";
import type { Action, Request, Setup, View } from "./messages";
import { type Ask, loadModule } from "./module";
import { showReview } from "./review";
import { isOn, MENUS, newSetup, readSettings, restoreSettings, SWITCHES, showRules } from "./settings";
import { drawChance, drawPlayers, drawToken } from "./standings";
import { drawThrown } from "./thrown";

/** How long the computer waits before each throw and move, so that it can be followed. */
const PAUSE_MILLISECONDS = 950;
const QUICK_PAUSE_MILLISECONDS = 120;

class Game {
  private view: View;
  private draft: Draft = {};
  private timer: number | undefined;
  /** Whether the reader last used the buttons of a turn, so that the next ones should get the focus. */
  private followsFocus = false;

  constructor(
    private readonly ask: Ask,
    private setup: Setup,
  ) {
    this.view = this.withFinalReview(ask({ start: setup }));
  }

  listen(): void {
    part("ask-hint").addEventListener("click", () => this.request("hint"));
    part("undo").addEventListener("click", () => {
      this.request("undo");
      if (!this.view.can_undo) {
        part("choices").querySelector("button")?.focus({ preventScroll: true });
      }
    });
    part("again").addEventListener("click", () => this.askToStartAgain());
    part("ask-review").addEventListener("click", () => {
      this.request("review");
      part("review").scrollIntoView({ block: "nearest" });
    });
    for (const id of MENUS) {
      part(id).addEventListener("change", () => (this.isUnderWay() ? this.show() : this.startAgain()));
    }
    for (const id of SWITCHES) {
      part(id).addEventListener("change", () => this.show());
    }
    document.addEventListener("focusin", ({ target }) => {
      this.followsFocus = target instanceof Node && part("choices").contains(target);
    });
    let width = part("board").clientWidth;
    addEventListener("resize", () => {
      if (width !== part("board").clientWidth) {
        width = part("board").clientWidth;
        this.show();
      }
    });
  }

  /** Whether the reader has made decisions that a new game would lose. */
  private isUnderWay(): boolean {
    return this.view.can_undo && this.view.phase !== "won";
  }

  /** An iframe may forbid dialogs, so the button itself asks. */
  private askToStartAgain(): void {
    const again = part("again");
    if (this.isUnderWay() && !again.classList.contains("asking")) {
      again.classList.add("asking");
      again.textContent = "Give up this game?";
    } else {
      this.startAgain();
    }
  }

  private startAgain(): void {
    this.setup = newSetup();
    this.request({ start: this.setup });
  }

  private withFinalReview(view: View): View {
    return view.phase === "won" ? this.ask("review") : view;
  }

  private request(request: Request): void {
    this.view = this.withFinalReview(this.ask(request));
    this.draft = {};
    this.show(typeof request === "object" && "act" in request ? request.act : undefined);
  }

  /** Draws everything. What the `latest` action did is animated. */
  show(latest?: Action): void {
    const { view, setup } = this;
    const isPerson = setup.players[view.seat] === "person";
    const hasThrown = latest === "cast" || (typeof latest === "object" && "enter" in latest);
    const { prompt, buttons, targets, offered } = controls({
      view,
      players: setup.players,
      draft: this.draft,
      hasRealThrows: isOn("real-throws"),
      act: (action) => this.request({ act: action }),
      amend: (draft) => {
        this.draft = draft;
        this.show();
      },
      playAgain: () => this.startAgain(),
    });
    const hinted = view.hint ? view.moves[view.hint.place] : undefined;
    const marks = { targets, offered, hinted, slides: latest !== undefined && !hasThrown };
    const hasPips = Math.max(...view.board.numbers) === 6;

    part("players").replaceChildren(...drawPlayers(view, setup.players));
    part("chance").hidden = !isOn("show-chance");
    part("chance").replaceChildren(...drawChance(view));
    part("board").replaceChildren(drawBoard(view, part("board").clientWidth, marks));
    part("thrown").replaceChildren(...(view.thrown ? drawThrown(view.thrown, hasPips, hasThrown) : []));
    part("prompt").textContent = prompt;
    part("hint").textContent = view.hint?.text ?? "";
    part("news").replaceChildren(
      ...view.news.toReversed().map(({ seat, text }) => html("li", {}, drawToken(seat), text)),
    );
    part("choices").replaceChildren(...buttons);
    if (this.followsFocus) {
      buttons[0]?.focus({ preventScroll: true });
    }

    byId("ask-hint", HTMLButtonElement).disabled = !(isPerson && view.phase === "choice");
    byId("undo", HTMLButtonElement).disabled = !view.can_undo;
    byId("ask-review", HTMLButtonElement).disabled = view.trail.length === 0;
    part("again").classList.remove("asking");
    part("again").textContent = "New game";
    showReview(view.review);
    showRules(setup);
    remember({ format: 1, setup: { ...setup, actions: view.actions }, settings: readSettings() });
    this.letComputerPlay();
  }

  private letComputerPlay(): void {
    clearTimeout(this.timer);
    const { seat, phase } = this.view;
    if (this.setup.players[seat] === "person" || phase === "won" || (phase === "throw" && isOn("real-throws"))) {
      return;
    }
    const pause = isOn("quick") ? QUICK_PAUSE_MILLISECONDS : PAUSE_MILLISECONDS;
    this.timer = setTimeout(() => this.request({ act: phase === "throw" ? "cast" : "think" }), pause);
  }
}

/** The game that was under way, if there was one that this page can go on with. */
function resume(ask: Ask): Game | null {
  const memory = recall();
  if (memory === null) {
    return null;
  }
  try {
    const game = new Game(ask, memory.setup);
    restoreSettings(memory.settings);
    return game;
  } catch {
    return null;
  }
}

loadModule().then((ask) => {
  const game = resume(ask) ?? new Game(ask, newSetup());
  game.listen();
  game.show();
});

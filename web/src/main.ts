// The page of `puluc play`. It draws what the module says, and passes on what the reader does.

import { drawBoard } from "./board";
import { controls, type Draft } from "./controls";
import { byId, html, part } from "./dom";
import { isKept, type Memory, recall, remember } from "./memory";
import type { Action, Request, ReviewView, Setup, View } from "./messages";
import { type Ask, loadModule } from "./module";
import { announce, clearMoment } from "./moments";
import { showReview } from "./review";
import { isOn, MENUS, newSetup, readSettings, restoreSettings, SWITCHES, showRules } from "./settings";
import { drawChance, drawPlayers, drawToken } from "./standings";
import { guardTaps, holdTaps } from "./taps";
import { drawThrown } from "./thrown";

/** How long the computer waits before each throw and move, so that it can be followed. */
const PAUSE_MILLISECONDS = 950;
const QUICK_PAUSE_MILLISECONDS = 120;
/** A board in a hidden iframe has no width. It is drawn again when it gets one. */
const UNSEEN_WIDTH = 320;

class Game {
  private view: View;
  private setup = newSetup();
  private previous: Setup | undefined;
  private draft: Draft = {};
  private review: ReviewView | null = null;
  private timer: number | undefined;
  /** Whether the reader last used the buttons of a turn, so that the next ones should get the focus. */
  private followsFocus = false;

  constructor(private readonly ask: Ask) {
    this.view = ask({ start: this.setup });
    if (!this.catchUp()) {
      this.show();
    }
  }

  listen(): void {
    guardTaps();
    addEventListener("storage", () => this.catchUp());
    part("back").addEventListener("click", () => this.startAgain(this.previous));
    part("ask-hint").addEventListener("click", () => this.request("hint"));
    part("undo").addEventListener("click", () => {
      this.request("undo");
      if (!this.view.can_undo) {
        part("choices").querySelector("button")?.focus({ preventScroll: true });
      }
    });
    part("again").addEventListener("click", () => this.askToStartAgain());
    part("ask-review").addEventListener("click", () => {
      this.review = this.review ? null : this.ask("review").review;
      this.show();
      part("review").scrollIntoView({ block: "nearest" });
    });
    for (const id of MENUS) {
      part(id).addEventListener("change", () => (this.hasBegun() ? this.show() : this.startAgain()));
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

  /** Takes over a game that was stored before a reload, or by another tab. Returns whether there was one. */
  private catchUp(): boolean {
    const memory = recall();
    if (memory === null) {
      return false;
    }
    try {
      this.ask({ start: memory.setup });
    } catch {
      // It is a game that this page cannot go on with.
      this.ask({ start: this.soFar() });
      return false;
    }
    restoreSettings(memory.settings);
    this.previous = memory.previous;
    this.begin(memory.setup);
    return true;
  }

  private soFar(): Setup {
    return { ...this.setup, actions: this.view.actions };
  }

  /** Whether the reader has made decisions that a new game would lose. */
  private hasBegun(): boolean {
    return this.view.can_undo;
  }

  /** An iframe may forbid dialogs, so the button itself asks. */
  private askToStartAgain(): void {
    const again = part("again");
    if (this.hasBegun() && this.view.phase !== "won" && !again.classList.contains("asking")) {
      again.classList.add("asking");
      again.textContent = "Give up?";
      holdTaps(false);
    } else {
      this.startAgain();
    }
  }

  private startAgain(setup = newSetup()): void {
    if (!this.catchUp()) {
      this.previous = this.hasBegun() ? this.soFar() : setup === this.previous ? undefined : this.previous;
      this.begin(setup);
    }
  }

  private begin(setup: Setup): void {
    this.setup = setup;
    this.review = null;
    clearMoment();
    this.update(this.ask({ start: setup }));
  }

  private request(request: Request): void {
    // What the reader saw in a tab that was behind is no ground for a move.
    if (this.catchUp()) {
      return;
    }
    const action = typeof request === "object" && "act" in request ? request.act : undefined;
    const view = this.ask(request);
    clearMoment();
    if (action !== undefined) {
      announce(this.view, view, this.setup.players);
    }
    this.update(view, action);
  }

  private update(view: View, latest?: Action): void {
    // An open review keeps up with the game, whenever that waits for a person.
    if (view.phase === "won" || (this.review && this.setup.players[view.seat] === "person")) {
      this.review = this.ask("review").review;
    }
    this.view = view;
    this.draft = {};
    this.show(latest);
    if (view.hint === null && latest !== "think") {
      holdTaps(view.phase === "won");
    }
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
        // Real dice are entered one after another, and two may well be the same.
        if (draft.numbers === undefined) {
          holdTaps(false);
        }
      },
      playAgain: () => this.startAgain(),
    });
    const hinted = view.hint ? view.moves[view.hint.place] : undefined;
    const marks = { targets, offered, hinted, slides: latest !== undefined && !hasThrown };
    const hasPips = Math.max(...view.board.numbers) === 6;

    part("players").replaceChildren(...drawPlayers(view, setup.players));
    part("chance").hidden = !isOn("show-chance");
    part("chance").replaceChildren(...drawChance(view));
    part("board").replaceChildren(drawBoard(view, part("board").clientWidth || UNSEEN_WIDTH, marks));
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
    part("ask-review").setAttribute("aria-expanded", String(this.review !== null));
    part("back").hidden = this.previous === undefined;
    showReview(this.review);
    showRules(setup);
    const memory: Memory = { format: 1, setup: this.soFar(), previous: this.previous, settings: readSettings() };
    remember(memory);
    this.playUnasked();
  }

  /** The computer's throws and moves, and the throw of a person who could move with none. */
  private playUnasked(): void {
    clearTimeout(this.timer);
    const { seat, phase, must_pass: mustPass } = this.view;
    const waitsForPerson = this.setup.players[seat] === "person" && !mustPass;
    if (waitsForPerson || phase === "won" || (phase === "throw" && isOn("real-throws") && !mustPass)) {
      return;
    }
    const pause = isOn("quick") ? QUICK_PAUSE_MILLISECONDS : PAUSE_MILLISECONDS;
    this.timer = setTimeout(() => this.request({ act: phase === "throw" ? "cast" : "think" }), pause);
  }
}

function explainFailure(error: unknown): void {
  // A browser that is too old lacks the means to unpack the module. One that has them was told not to run it.
  if (typeof DecompressionStream === "undefined") {
    return;
  }
  const isBlocked = typeof WebAssembly === "undefined" || error instanceof WebAssembly.CompileError;
  part("prompt").textContent = isBlocked
    ? "The game needs WebAssembly, which this site or this browser has blocked. A site allows it with 'wasm-unsafe-eval' in its Content-Security-Policy."
    : `The game could not start: ${error}`;
}

loadModule()
  .then((ask) => {
    part("unkept").hidden = isKept;
    new Game(ask).listen();
  })
  .catch(explainFailure);

"""A variant as a PettingZoo environment."""

import operator
from typing import Any, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv

from ._game import Game
from ._settings import count
from ._states import Move, State

Observation: TypeAlias = dict[str, NDArray[np.int8]]

SEATS = ("first", "second")
FEATURES = ("pieces", "prisoners", "escorted", "turned")
DIE_SIDES = 6
MAX_DICE = 3
# No count of pieces, and no throw, is larger.
LARGEST_NUMBER = 24


class Env(AECEnv):  # type: ignore[misc]
    """The agents are "first" and "second". The environment throws, and an agent is asked whenever it has a move.

    In Puluc an action is the space to move from. In Buffa it is 6 * start + die - 1, and the last action stops early.
    The winner gets 1 and the loser -1. `game_state` is the `State`, whose `choose` gives a built-in policy's move.
    """

    metadata = {"name": "puluc_v0", "render_modes": ["ansi"], "is_parallelizable": False}

    def __init__(self, game: Game, max_turns: int, render_mode: str | None) -> None:
        super().__init__()
        if render_mode not in (None, "ansi"):
            raise ValueError(f"unknown render mode {render_mode!r}\n  give 'ansi', or leave it out")
        self.game = game
        self.game_state = game.start()
        self.render_mode = render_mode
        self.possible_agents = list(SEATS)
        self._max_turns = count("max_turns", max_turns, 1, 1_000_000)
        self._rng = np.random.default_rng()
        self._has_dice = game.options["game"] == "buffa"
        starts = int(game.options["track"]) + 1
        self._actions = DIE_SIDES * starts + 1 if self._has_dice else starts
        self.action_spaces = {seat: spaces.Discrete(self._actions) for seat in SEATS}
        shape = self._numbers("first").shape
        self.observation_spaces = {
            seat: spaces.Dict(
                observation=spaces.Box(0, LARGEST_NUMBER, shape, np.int8),
                action_mask=spaces.Box(0, 1, (self._actions,), np.int8),
            )
            for seat in SEATS
        }

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Space[Any]":
        return self.action_spaces[agent]

    def action_of(self, move: Move) -> int:
        """The action that makes a move."""
        if not self._has_dice:
            return move.start
        return DIE_SIDES * move.start + move.distance - 1 if move.distance else self._actions - 1

    def reset(self, seed: int | None = None, options: dict[str, object] | None = None) -> None:
        if seed is not None:
            self._rng = np.random.default_rng(seed)
        self.agents = list(SEATS)
        self.rewards = dict.fromkeys(SEATS, 0.0)
        self._cumulative_rewards = dict.fromkeys(SEATS, 0.0)
        self.terminations = dict.fromkeys(SEATS, False)
        self.truncations = dict.fromkeys(SEATS, False)
        self.infos: dict[str, dict[str, object]] = {seat: {} for seat in SEATS}
        self._turns = 1
        self.game_state = self.game.start()
        self._go_on(self.game_state)

    def step(self, action: int | None) -> None:
        seat = self.agent_selection
        if self.terminations[seat] or self.truncations[seat]:
            self._was_dead_step(action)
            return
        legal = {self.action_of(move): move for move in self.game_state.moves}
        if action is None or operator.index(action) not in legal:
            raise ValueError(f"the action {action} is not legal in {self.game_state!r}\n  take one of {sorted(legal)}")
        self._go_on(self.game_state.play(legal[operator.index(action)]))

    def _go_on(self, state: State) -> None:
        """Throws until somebody has a move, or the game is over."""
        while True:
            self._turns += state.seat != self.game_state.seat
            self.game_state = state
            if state.phase != "throw" or self._turns > self._max_turns:
                break
            state = state.throw(rng=self._rng)
        self.agent_selection: str = state.seat
        if state.winner:
            self.rewards = {seat: 1.0 if seat == state.winner else -1.0 for seat in SEATS}
            self.terminations = dict.fromkeys(SEATS, True)
        elif state.phase == "throw":
            self.truncations = dict.fromkeys(SEATS, True)
        self._accumulate_rewards()

    def observe(self, agent: str) -> Observation:
        mask = np.zeros(self._actions, np.int8)
        if agent == self.game_state.seat:
            mask[[self.action_of(move) for move in self.game_state.moves]] = 1
        return {"observation": self._numbers(agent), "action_mask": mask}

    def _numbers(self, agent: str) -> NDArray[np.int8]:
        """Each feature by space, for the agent and then its enemy; the numbers to play; the throws of this turn."""
        state = self.game_state
        own, enemy, order = state.board.own, state.board.enemy, 1
        if agent != state.seat:
            own, enemy, order = enemy, own, -1
        rows = [getattr(side, feature)[::order] for side in (own, enemy) for feature in FEATURES]
        to_play = [*state.unplayed, *[0] * MAX_DICE][:MAX_DICE]
        return np.concatenate([*rows, to_play, [min(len(state.thrown), LARGEST_NUMBER)]]).astype(np.int8)

    def render(self) -> str | None:
        return repr(self.game_state) if self.render_mode else None

    def close(self) -> None:
        """The environment holds nothing that needs closing."""

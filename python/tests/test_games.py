import pickle

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import puluc


def test_the_odds_are_those_of_four_sticks():
    assert puluc.Game().odds().expected_share.tolist() == [1 / 4, 3 / 8, 1 / 4, 1 / 16, 1 / 16]
    assert puluc.Game("buffa").throws[6, 5, 4] == pytest.approx(6 / 216)


def test_a_game_has_one_value_for_each_option():
    for options, message in (dict(rule=[8, 8.1]), "several values"), (dict(games=5), "unknown option 'games'"):
        with pytest.raises(ValueError, match=message):
            puluc.Game(**options)


def test_win_chances_and_advice_are_the_commands(command):
    game, position = puluc.Game(pieces=2), "0 2 | 6+1"
    with pytest.raises(ValueError, match="has 3 pieces"):
        game.win_chance(["0x2 | 0x2", position])
    position = "2 | 0 6+1"
    rows = command("advise", position, "--pieces", 2, "--format", "csv").rows
    assert game.advise(position).win_chance.tolist() == [float(row["win_chance"]) for row in rows]
    chances = game.win_chance(np.array([position, position]))
    assert chances.tolist() == pytest.approx([float(rows[0]["win_chance_before_throw"])] * 2)
    assert game.win_chance(game.start(position).throw(2))[0] == pytest.approx(game.advise(position, 2).win_chance[0])


def test_estimates_never_pass_for_solved_chances():
    game = puluc.Game(track=25)
    with pytest.warns(puluc.PulucWarning, match="estimates"):
        assert game.win_chance("0x5 | 0x5") == game.win_chance("0x5 | 0x5", judge="expert")
    with pytest.raises(ValueError, match="slots"):
        game.win_chance("0x5 | 0x5", judge="solver")
    with pytest.raises(ValueError, match="other rules"):
        game.win_chance(puluc.Game().start())


def test_landing_on_a_captor_sends_its_prisoners_home():
    state = puluc.Game().start("0x3 2 | 0x4 6+1").throw(2)
    (capture,) = (move for move in state.moves if move.captures)
    after = state.play(capture)
    assert (after.seat, after.phase, after.position) == ("second", "throw", "0x4 | 0x4 4+1")
    assert after.board.enemy.held == 1 and state.choose() == capture
    for wrong, message in (lambda: state.throw(1), "awaits no throw"), (lambda: after.play(capture), "yet to throw"):
        with pytest.raises(ValueError, match=message):
            wrong()


@pytest.mark.parametrize("rules", [dict(preset="sapper", again="capture"), dict(game="buffa", track=12, pieces=3)])
def test_a_game_is_stepped_to_its_end_and_every_state_can_be_pickled(rules):
    game, rng = puluc.Game(**rules), np.random.default_rng(1)
    assert pickle.loads(pickle.dumps(game)) == game == puluc.Game(**game.options)
    state = game.start()
    while not state.winner:
        state = state.play(state.choose("hunter", rng=rng)) if state.moves else state.throw(rng=rng)
        again = pickle.loads(pickle.dumps(state))
        assert again == state and (again.moves, again.seat) == (state.moves, state.seat)
    assert state.board.own.score == int(game.options["pieces"])


def test_a_piece_turns_round_under_bannerlords_rules():
    state = puluc.Game(preset="bannerlord").start("10 | 0").throw(3)
    after = state.play(state.moves[0])
    assert (str(state.moves[0]), after.position) == ("10 to 9, bounces", "0 | 9r")
    assert after.board.enemy.turned.nonzero()[0].tolist() == [3]


def test_dice_are_played_one_at_a_time():
    state = puluc.Game("buffa").start().throw("456")
    assert state.thrown == ((6, 5, 4),) and state.play(state.moves[1]).unplayed == (6, 4)


@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")
@pytest.mark.parametrize("rules", [{}, dict(preset="bannerlord"), dict(game="buffa", pieces=3, max_move="optional")])
def test_the_environment_passes_pettingzoos_tests(rules):
    api_test(puluc.env(**rules), num_cycles=300)
    seed_test(lambda: puluc.env(**rules))


@pytest.mark.parametrize("max_turns, rewards", [(3, [0, 0]), (1000, [-1, 1])])
def test_the_environment_ends_in_a_win_or_at_the_limit(max_turns, rewards):
    env, last_rewards = puluc.env(pieces=2, max_turns=max_turns), []
    env.reset(seed=1)
    for _ in env.agent_iter():
        observation, reward, has_ended, is_cut_off, _ = env.last()
        if has_ended or is_cut_off:
            last_rewards.append(reward)
        env.step(None if has_ended or is_cut_off else observation["action_mask"].argmax())
    assert sorted(last_rewards) == rewards

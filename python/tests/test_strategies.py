import numpy as np
import pytest

import puluc


def like_careful(moves):
    return 100 * moves.captures + 10 * (moves.scores > 0) - moves.risk


def play(strategy, **settings):
    usual = dict(pieces=2, first="mine", second="random", games=100)
    return puluc.run(players={"mine": strategy}, **usual | settings)


@pytest.mark.parametrize("rules", [{}, dict(rule=8.1, face_up=0.6), dict(preset="sapper", track=6)])
def test_the_formula_of_careful_has_its_exact_figures_and_its_mistakes(rules):
    game = puluc.Game(pieces=2, **rules)
    mine, careful = game.score(like_careful), game.score("careful")
    assert (mine.as_first, mine.as_second, mine.turns_mean) == (careful.as_first, careful.as_second, careful.turns_mean)
    assert mine.mistakes.equals(careful.mistakes) and len(mine.mistakes) == 20


def test_a_mistake_is_what_advice_says_it_is():
    game = puluc.Game(pieces=2)
    worst = game.score(lambda moves: moves.start).mistakes.iloc[0]
    advice = game.advise(worst.position, worst.throw).set_index("move")
    assert advice.index[0] == worst.best
    assert advice.gives_away[worst.played] == pytest.approx(worst.gives_away)


@pytest.mark.parametrize("rules", [dict(handicap=1, pieces=3, track=5), dict(game="buffa", track=12, pieces=1)])
def test_simulated_games_agree_with_the_exact_figures(rules):
    run = play(like_careful, **rules, second=["optimal", "mine@0.3"], games=2000, exact=True)
    assert (run.summary.first_win_rate_z.abs() < 4).all() and (run.summary.turns_mean_z.abs() < 4).all()
    score = puluc.Game(**rules).score(like_careful, mistakes=0)
    assert score.as_first == pytest.approx(run.summary.first_win_rate_exact[0])


@pytest.mark.parametrize("rules", [{}, dict(game="buffa", track=12, pieces=3, max_move="optional")])
def test_a_seed_gives_the_same_games_whatever_the_batch_size_or_threads(rules):
    def strategy(moves):
        sizes.append(moves.game[-1] + 1)
        return moves.gap - moves.after.own.out

    games = []
    for batch_size, threads in (4096, 1), (7, 3), (1, 2):
        sizes = []
        games.append(play(strategy, **rules, games=30, per_game=True, batch_size=batch_size, threads=threads).games)
        assert max(sizes) <= batch_size
    assert games[0].equals(games[1]) and games[0].equals(games[2])


def test_a_strategy_can_be_tried_on_one_state():
    state = puluc.Game().start("0x3 3 | 0x4 6+1").throw(1)
    assert state.moves[like_careful(state.columns).argmax()] == state.choose("careful")
    assert state.columns.frame().landing.tolist() == [move.landing for move in state.moves] == [1, 4]


def test_an_empty_table_of_matchups_says_why():
    with pytest.warns(puluc.PulucWarning, match="both seatings"):
        assert play(like_careful).matchups.empty


def test_ties_fall_at_random():
    indifferent = puluc.Game(pieces=2).score(lambda moves: np.zeros(len(moves)), against="random")
    assert indifferent.win_rate == pytest.approx(0.5)


def test_the_boards_agree_with_the_columns():
    def check(moves):
        rows, before, after = np.arange(len(moves)), moves.before, moves.after
        assert (before.own.pieces[rows, moves.start] > 0).all()
        assert (before.own.prisoners[rows, moves.start] == moves.carries).all()
        assert ((before.enemy.pieces[rows, moves.landing] > 0) == moves.captures).all()
        assert (before.enemy.prisoners[rows, moves.landing] == moves.rescues).all()
        assert (after.own.score - before.own.score == moves.scores).all()
        assert (after.own.pieces[:, 1:-1].sum(axis=1) == after.own.out).all()
        all_mine = after.own.pieces.sum(axis=1) + after.own.escorted.sum(axis=1) + after.enemy.held + after.enemy.score
        assert (all_mine == 4).all() and (np.bincount(moves.game) > 1).all()
        calls.append(moves)
        return moves.captures

    calls = []
    play(check, pieces=4, rescue="escort", first=["mine", "random"], second="mine")
    assert calls[0].after.enemy.pieces.shape == (len(calls[0]), 11)


def test_a_strategy_meets_the_expert_and_appears_by_its_name():
    run = puluc.run(pieces=2, players={"Hang back": lambda moves: -moves.start}, games=500)
    assert run.matchups.policy.tolist() == ["Hang back", "expert"]
    assert any("against Hang back" in headline for headline in run.headlines)
    assert run.findings.sentence.str.contains("Hang back").any() and "Hang back" in run.chart("matchups").svg


@pytest.mark.parametrize("use", [play, puluc.Game(pieces=2).score])
def test_an_exception_comes_out_as_itself(use):
    error = KeyError("mine")

    def failing(moves):
        raise error

    with pytest.raises(KeyError) as caught:
        use(failing)
    assert caught.value is error and caught.traceback[-1].name == "failing"


@pytest.mark.parametrize(
    "strategy, kind, message",
    [
        (lambda moves: 1, ValueError, r"'mine' returned the shape \(\) for \d+ moves"),
        (lambda moves: moves.start[1:], ValueError, "shape"),
        (lambda moves: moves.after.own.pieces, ValueError, r"shape \(\d+, 11\)"),
        (lambda moves: moves.risk * np.nan, ValueError, "'mine' returned NaN for 'city to"),
        (lambda moves: None, TypeError, "returned None"),
        (3, TypeError, "give a function"),
    ],
)
def test_a_result_that_cannot_be_used_is_an_error_that_says_so(strategy, kind, message):
    with pytest.raises(kind, match=message):
        play(strategy)


def test_a_strategy_may_ask_a_game_for_win_chances():
    game = puluc.Game(pieces=2, track=4)
    assert game.score(lambda moves: moves.start * game.win_chance("0x2 | 0x2")[0]).win_rate < 0.5


def test_a_saved_run_opens_without_the_function_and_says_why_it_cannot_be_replayed(command, tmp_path):
    folder = tmp_path / "run"
    run = puluc.run(pieces=2, players={"Mine": like_careful}, policies=["Mine", "random"], games=50, out=folder)
    assert puluc.load(folder).summary.equals(run.summary)
    assert command("report", "run").returncode == command("chart", "run", "matchups").returncode == 0
    assert command("replay", "run", "--cell", 4).returncode == 0
    for words in ["replay", "run"], ["run", "run/experiment.toml", "--out", "run", "--force"]:
        refused = command(*words)
        assert refused.returncode == 2 and "'Mine' is a function in Python" in refused.stderr


def test_a_folder_never_passes_off_the_games_of_an_earlier_function(tmp_path):
    with pytest.raises(ZeroDivisionError):
        play(lambda moves: 1 / 0, out=tmp_path)
    first = play(like_careful, out=tmp_path)
    with pytest.raises(ValueError, match="force=True"):
        play(lambda moves: -like_careful(moves), out=tmp_path)
    assert puluc.load(tmp_path).summary.equals(first.summary)
    second = play(lambda moves: -like_careful(moves), out=tmp_path, force=True)
    assert second.summary.first_wins[0] < first.summary.first_wins[0]

//! The expert in every command, and the run folders that keep it.

use crate::support::{Desk, assert_close, assert_contains, files, find_row, in_project, only_row};

const SMALL: &str = "--track 5 --pieces 2 --rule 8,8.1 --policies expert,casual --no-charts";

#[test]
fn threads_shards_and_the_cache_do_not_change_its_games() {
    let desk = Desk::new();
    desk.run(&format!("run {SMALL} --drama --games 300 --threads 1 --cache-limit 0 --out one"));
    desk.run(&format!("run {SMALL} --drama --games 100 --threads 3 --out extended"));
    desk.run(&format!("run {SMALL} --drama --games 300 --out extended"));
    for shard in [1, 2] {
        desk.run(&format!("run {SMALL} --drama --games 300 --shard {shard}/2 --out shard-{shard}"));
    }
    desk.run("merge shard-1 shard-2 --no-charts --out merged");
    desk.assert_same_files("one", "extended");
    desk.assert_same_files("one", "merged");
    assert_eq!(find_row(&desk.rows("one/summary.csv"), &[("cell", "2")]).text("second_policy"), "casual");
}

#[test]
fn a_damaged_expert_in_the_cache_is_trained_again() {
    let desk = Desk::new();
    let command = "solve --track 4 --pieces 2 --lap wrap --policies expert";
    let figures = desk.run(command);
    let (name, content) = files(&desk.path("cache")).pop_first().unwrap();
    desk.write(&format!("cache/{name}"), &content[..100]);
    let again = desk.expect(0, command);
    assert_contains(&again.stderr, "training again");
    assert_eq!(again.stdout, figures);
    assert_eq!(desk.expect(0, command).stderr, "");
}

/// The fixture's experts come from a trainer that no release has, as an old run's do once the trainer has improved.
fn with_old_experts() -> Desk {
    let desk = Desk::new();
    desk.copy_in(&in_project("tests/fixtures/format-3"), ".");
    desk
}

#[test]
fn an_old_run_is_replayed_extended_and_measured_with_its_own_experts() {
    let desk = with_old_experts();
    let old_games = desk.rows("finished/games.csv");
    // The weights lie between the header and the checksum, which change with the format.
    let weights = || {
        let file = files(&desk.path("finished"))["experts.bin"].clone();
        file[file.iter().position(|&byte| byte == b'\n').unwrap()..file.len() - 8].to_vec()
    };
    let old_weights = weights();
    for game in old_games.iter().filter(|game| game.text("cell") == "1") {
        let turns = desk.table(&format!("replay finished --number {}", game.text("number")));
        assert_eq!(turns.len() as f64, game.number("turns"));
    }
    for more in ["--games 40", "--games 40 --detail"] {
        desk.run(&format!("run experiment.toml {more} --no-charts --out finished"));
        assert!(weights() == old_weights, "with {more}");
        let games = desk.rows("finished/games.csv");
        assert!(old_games.iter().all(|game| games.contains(game)), "with {more}");
    }
    desk.run("run experiment.toml --force --no-charts --out finished");
    assert_ne!(desk.rows("finished/games.csv"), old_games);
}

#[test]
fn a_run_without_its_experts_is_not_played_on_with_others() {
    let desk = with_old_experts();
    desk.run("run experiment.toml --shard 2/2 --out new-shard");
    desk.assert_refused("merge shard new-shard --out merged", "were played with different experts");
    std::fs::remove_file(desk.path("finished/experts.bin")).unwrap();
    desk.assert_refused("replay finished", "experts.bin is damaged: it is missing");
    desk.assert_refused("run experiment.toml --games 40 --out finished", "experts.bin is damaged: it is missing");
}

#[test]
fn lost_experts_are_made_again_where_they_are_the_same_and_otherwise_reported() {
    let desk = with_old_experts();
    desk.write("finished/experts.bin", "damaged");
    let notes = desk.expect(0, "run experiment.toml --no-charts --out finished").stderr;
    assert_contains(&notes, "so the run can be neither replayed nor extended");

    let command = "run --track 5 --pieces 2 --policies expert --no-charts --out new";
    desk.run(&format!("{command} --games 10"));
    let (experts, game) = (files(&desk.path("new"))["experts.bin"].clone(), desk.run("replay new"));
    for games in [10, 20] {
        std::fs::remove_file(desk.path("new/experts.bin")).unwrap();
        assert!(games > 10 || desk.run("replay new") == game);
        assert_contains(
            &desk.expect(0, &format!("{command} --games {games}")).stderr,
            "the same experts were made again",
        );
        assert!(files(&desk.path("new"))["experts.bin"] == experts);
    }
}

#[test]
fn a_file_that_called_its_own_chain_expert_keeps_its_games() {
    let desk = Desk::new();
    desk.write("old.toml", "policies = 'expert'\ngames = 100\n[chains]\nexpert = 'capture+front'");
    desk.assert_refused("run old.toml --no-charts --out old", "not the built-in policy");
    // The manifest of such a run that is stored already, and has no game yet.
    let manifest = serde_json::json!({
        "format": 4, "finished": false, "shard": {"number": 1, "of": 1}, "searchers": null, "experiment": desk.read("old.toml"), "files": []
    });
    desk.write("old/run.json", manifest.to_string());
    assert_contains(&desk.expect(0, "run old.toml --no-charts --out old").stderr, "not the built-in policy");
    let plain = only_row(&desk.table("run --policies capture+front --games 100 --no-charts"));
    assert_eq!(only_row(&desk.rows("old/summary.csv")).text("turns_mean"), plain.text("turns_mean"));
}

#[test]
fn train_agrees_with_the_exact_figures() {
    let desk = Desk::new();
    let rules = "--track 6 --pieces 3";
    let measured = only_row(&desk.table(&format!("train {rules} --games 2000")));
    for opponent in ["optimal", "careful"] {
        let exact = desk.table(&format!("solve {rules} --policies expert,{opponent}"));
        let first_wins = |first, second| {
            find_row(&exact, &[("first_policy", first), ("second_policy", second)]).number("first_win_rate")
        };
        let truth = first_wins("expert", opponent).midpoint(1.0 - first_wins(opponent, "expert"));
        let rate = measured.number(&format!("against_{opponent}"));
        assert_close(rate, truth, 2.0 * (measured.number(&format!("against_{opponent}_high")) - rate));
    }
    assert_close(measured.number("against_deeper"), 0.5, 0.01);
}

#[test]
fn where_the_solver_cannot_go_the_expert_does_and_is_named() {
    let desk = Desk::new();
    let rules = "--track 6 --pieces 2 --memory 1kB";
    assert_eq!(desk.table(&format!("coach {rules} --words 1 --games 1"))[0].text("against"), "expert");
    assert_contains(&desk.run(&format!("train {rules} --games 10")), "the loss is against rollouts");

    let claims = desk.table(&format!("claims {rules} --games 200 --no-charts"));
    find_row(&claims, &[("claim", "8"), ("figure", "expert")]);

    desk.run(&format!("run {rules} --games 10 --no-charts --out run"));
    let turns = desk.table("replay run --memory 1kB --size 200x200 --out game");
    assert_eq!(turns[0].text("judged_by"), "expert");
    assert_contains(&desk.read("game/win-chance.svg"), "expert");
}

#[test]
fn playouts_come_close_to_the_solved_chances() {
    let desk = Desk::new();
    let advise = "advise '0 2 | 0 3' --track 7 --pieces 2 --throw 1";
    let played_out = desk.table(&format!("{advise} --playouts 200"));
    for solved in desk.table(advise) {
        let estimate = find_row(&played_out, &[("move", solved.text("move"))]);
        assert_close(estimate.number("win_chance"), solved.number("win_chance"), 0.005);
        // Without the luck taken out, 200 games would leave 7 points either way.
        assert_close(estimate.number("win_chance_high"), estimate.number("win_chance"), 0.01);
    }
}

#[test]
fn one_judge_serves_a_whole_sweep_and_is_named() {
    let desk = Desk::new();
    for (pieces, judge) in [("1", "solver"), ("1,3", "expert")] {
        let rules = format!("--game buffa --track 12 --dice 2 --pieces {pieces}");
        let text = desk.run(&format!("run {rules} --policies careful --drama --games 20 --no-charts --out {judge}"));
        assert_contains(&text, &format!("Win chances are the {judge}'s"));
        assert!(desk.rows(&format!("{judge}/drama.csv")).iter().all(|row| row.text("judged_by") == judge));
    }
}

#[test]
fn only_fitted_players_show_skill() {
    let desk = Desk::new();
    let run = "run --track 5 --pieces 2 --rule 8,8.1 --games 100 --size 200x200";
    let fixed = desk.run(&format!("{run} --policies random,careful --out fixed"));
    assert_contains(&fixed, "--policies random,expert");
    desk.run("chart fixed skill-by-rule --out wins.svg");
    let all_said = [fixed, desk.read("fixed/report.md"), desk.run("chart fixed"), desk.read("wins.svg")].concat();
    assert!(!all_said.to_lowercase().contains("skill"), "{all_said}");

    let fitted = desk.run(&format!("{run} --out fitted"));
    assert_contains(&fitted, "skill: expert's wins against random");
    assert!(!fitted.contains("--policies"), "{fitted}");
    assert_contains(&desk.read("fitted/report.md"), "](charts/skill-by-rule.png)");
}

/// They have shipped networks and the second version of `optimal`, a small network for Buffa, and the first version.
#[test]
fn a_stored_run_is_replayed_and_extended_with_its_own_networks_and_searchers() {
    for (fixture, version) in [("experts-2", 2), ("experts-buffa", 2), ("searchers-1", 1)] {
        let desk = Desk::new();
        desk.copy_in(&in_project(&format!("tests/fixtures/{fixture}")), "run");
        let old_games = desk.rows("run/games.csv");
        // Asking for detail plays every game again.
        desk.run("run run/experiment.toml --games 60 --detail --no-charts --out run");
        let games = desk.rows("run/games.csv");
        assert!(old_games.iter().all(|game| games.contains(game)), "{fixture}");
        assert_contains(&desk.read("run/run.json"), &format!("\"searchers\": {version}"));
        let turns = desk.table("replay run --cell 1 --number 7");
        assert_eq!(turns.len() as f64, find_row(&old_games, &[("cell", "1"), ("number", "7")]).number("turns"));
    }
}

#[test]
fn playouts_that_do_not_end_get_a_warning() {
    let advice = Desk::new().expect(0, "advise '0 | 0' --track 1 --pieces 1 --counting alike --throw 2 --playouts 3");
    assert_contains(&advice.stderr, "100.00% of the playouts were unfinished");
}

#[test]
fn a_users_own_file_is_not_taken_for_experts() {
    let desk = Desk::new();
    let command = "run --track 5 --pieces 2 --policies careful --games 10 --no-charts --out run";
    desk.run(command);
    desk.write("run/experts.bin", "mine");
    desk.run(&format!("{command} --drama"));
    assert_eq!(desk.read("run/experts.bin"), "mine");
}

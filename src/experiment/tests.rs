//! Reading, checking and writing experiments.

use itertools::Itertools;
use proptest::prelude::*;

use super::{Experiment, Settings};
use crate::experiment::writing;
use crate::games::{Game, GameKind, with_game};
use crate::policy::{PolicyName, UserNames};
use crate::testing::{is_refusal, seeded};

fn column(text: &str, option: &str) -> Vec<String> {
    Experiment::from_toml(text).unwrap().first_cell_of_each_variant().filter_map(|cell| cell.option(option)).collect()
}

#[test]
fn values_mean_what_they_appear_to() {
    assert_eq!(column("rule = 8.1", "rule"), ["8.1-home"]);
    assert_eq!(column("Rule = [8, 'HOME', 8.1]", "rule"), ["8-forward", "8.1-home"]);
    assert_eq!(column("max-move = true", "max_move"), ["on"]);
    assert_eq!(column("track = ['5..7', 6, 12]", "track"), ["5", "6", "7", "12"]);
    assert_eq!(column("face_up = '0.4..0.6:0.1'", "face_up"), ["0.4", "0.5", "0.6"]);
}

#[test]
fn seeds_and_games_take_the_lists_and_ranges_of_options() {
    let seeds = |text: &str| {
        let experiments = Settings::default().with("seed", text).resolve().unwrap();
        experiments.iter().map(|experiment| experiment.seed.0).collect_vec()
    };
    assert_eq!(seeds("1..=3"), [1, 2, 3]);
    assert_eq!(seeds("1,2"), [1, 2]);
    assert_eq!(column("track = '5..=6'", "track"), ["5", "6"]);
}

#[test]
fn a_flag_beats_the_file_which_beats_the_preset() {
    let file = Settings::parse("preset = 'sapper'\nlap = 'home'\ntrack = 7", "file".as_ref()).unwrap();
    let cell = file.with("track", "11").resolve_one().unwrap().cell(0);
    assert_eq!(["rescue", "lap", "track"].map(|option| cell.option(option).unwrap()), ["escort", "home", "11"]);
}

#[test]
fn a_written_experiment_reads_back_as_the_same_one() {
    let text = "preset = ['modern', 'ours']\npieces = '2..3'\nfirst = ['bold@0.25', 'careful']\n\
                [chains]\nbold = 'capture+front'\n[presets.ours]\npreset = 'sapper'\ntrack = 14";
    let experiment = Experiment::from_toml(text).unwrap();
    let again = Experiment::from_toml(&writing::to_toml(&experiment)).unwrap();
    assert_eq!(writing::to_toml(&again), writing::to_toml(&experiment));
    assert_eq!(again.cell_count(), experiment.cell_count());
    assert_eq!(again.cell(7).to_string(), experiment.cell(7).to_string());
}

#[test]
fn a_file_can_name_any_policy_with_its_noise() {
    let text = "first = 'child'\nsecond = 'deep@0.1'\n[players]\nChild = 'hunter@0.3'\ndeep = 'expectimax:2'";
    let written = writing::to_toml(&Experiment::from_toml(text).unwrap());
    assert!(written.starts_with("schema = 4"), "{written}");
    let cell = Experiment::from_toml(&written).unwrap().cell(0);
    assert_eq!(cell.pairing(), "child first against deep@0.1");
    assert_eq!(cell.policies.map(|policy| policy.spelling()), ["capture+score@0.3", "expectimax:2@0.1"]);
}

#[test]
fn a_mistake_in_a_file_is_reported_with_its_line() {
    let mistakes = [
        ("games = 10\ntrak = 9", "line 2: unknown key 'trak'\n  did you mean 'track'?"),
        ("\n\ntrack = 5..25", "line 3: cannot read 'track = 5..25'"),
        ("game = 'buffa'\nrule = 8", "line 2: Buffa de Baldrac has no option 'rule'"),
        ("[chains]\ncareful = 'front'", "line 2: the name 'careful' is taken"),
        ("[presets.'=1+1']\ntrack = 5", "line 1: the name '=1+1' must start with a letter"),
        ("[presets.mine]\ntrack = [5, 6]", "line 2: a preset gives 'track' several values"),
        ("schema = 5\nnovelty = 1", "line 1: schema 5 is not known"),
        (
            "[players]\nchild = 'careful@0.3'\nbaby = 'child@0.5'",
            "line 3: 'child' is capture+score+safest@0.3, and has noise",
        ),
        ("[players]\ndeep = 'mcts:9'\nodd = 'deep+front'", "line 3: 'deep' is mcts:9, which cannot be part of a chain"),
        ("[players]\nchild = 'careful@0,3'", "line 2: 'careful@0,3' has a comma in its noise"),
    ];
    for (text, message) in mistakes {
        let error = Experiment::from_toml(text).unwrap_err().to_string();
        assert!(error.contains(message), "{text:?} gave {error}");
    }
}

/// Text that is often nearly right, so that it gets past a parser's first check.
const NEARLY: &str =
    "(\\PC|[0-9]{1,22}|[0-9]|\\.\\.|[-+@:,.|/ xek]|not-|capture|careful|mcts|expectimax|optimal|on|8\\.1|GB){0,12}";

fn is_read_or_refused<T>(result: crate::Result<T>) -> bool {
    result.err().is_none_or(|error| is_refusal(&error))
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_text_is_read_or_refused_with_a_fix(text in NEARLY) {
        for kind in GameKind::ALL {
            prop_assert!(kind.specs().iter().all(|spec| is_read_or_refused(spec.parse_list(&text))));
            prop_assert!(is_read_or_refused(PolicyName::parse(kind, &text, &UserNames::default())));
            let variant = kind.defaults();
            let position = with_game!(&variant, |game| game.position(&text).map(drop));
            prop_assert!(is_read_or_refused(position));
            let throw = with_game!(&variant, |game| game.throw(&text));
            prop_assert!(is_read_or_refused(throw));
        }
        prop_assert!(is_read_or_refused(crate::engine::Shard::parse(&text)));
        prop_assert!(is_read_or_refused(crate::text::size("memory", &text)));
    }

    #[test]
    fn any_experiment_file_is_read_or_refused_with_a_fix(
        lines in prop::collection::vec(("track|face_up|rule|games|seed|first|preset|detail|\\[chains\\]\nx|\\[presets.x\\]\ntrack|\\PC{0,4}", NEARLY, "[\"' \\[]?"), 0..4),
    ) {
        let text = lines.iter().map(|(key, value, quote)| format!("{key} = {quote}{value}{}", quote.replace('[', "]"))).join("\n");
        prop_assert!(is_read_or_refused(Settings::parse(&text, "file".as_ref()).and_then(|settings| settings.resolve())));
    }
}

#[test]
fn adding_a_measure_leaves_the_usual_number_of_games() {
    let games = |text| Experiment::from_toml(text).unwrap().games;
    assert_eq!(games("drama = true"), games(""));
}

use itertools::Itertools;
use proptest::prelude::*;

use super::{Experiment, Settings};
use crate::engine::{Engine, Runner, Shard};
use crate::games::Preference;
use crate::games::puluc::Puluc;
use crate::games::{Game, GameKind, Seat, with_game};
use crate::policy::{Chain, PolicyName, UserChains};
use crate::testing::seeded;

fn column(text: &str, option: &str) -> Vec<String> {
    Experiment::from_toml(text).unwrap().variants().filter_map(|cell| cell.option(option)).collect()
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
    let again = Experiment::from_toml(&experiment.to_toml()).unwrap();
    assert_eq!(
        (again.identity(Shard::WHOLE), again.to_toml()),
        (experiment.identity(Shard::WHOLE), experiment.to_toml())
    );
    assert_eq!(again.cell(7).to_string(), experiment.cell(7).to_string());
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
        ("schema = 2\nnovelty = 1", "line 1: schema 2 is not known"),
    ];
    for (text, message) in mistakes {
        let error = Experiment::from_toml(text).unwrap_err().to_string();
        assert!(error.contains(message), "{text:?} gave {error}");
    }
}

fn any_chain() -> impl Strategy<Value = String> {
    let words = prop::collection::vec(prop::sample::select(Preference::all()), 0..5);
    (words, prop::sample::select(&["", "", "@0.3", "@1"][..]))
        .prop_map(|(words, noise)| format!("{}{noise}", Chain::<Puluc>::new(words)))
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_engine_plays_the_same_games(
        (track, pieces, rule, max_move) in (1..=25, 1..=7, "8|8\\.1", "on|off"),
        (first, second, games, max_turns) in (any_chain(), any_chain(), 1..300, prop_oneof![Just(600), 1..80]),
    ) {
        let text = format!("track = {track}\npieces = {pieces}\nrule = {rule}\nmax_move = '{max_move}'\n\
                            first = '{first}'\nsecond = '{second}'\ngames = {games}\nmax_turns = {max_turns}");
        let experiment = Experiment::from_toml(&text)?;
        let [scalar, auto, avx2] = [Engine::Scalar, Engine::Auto, Engine::Avx2].map(|engine| Runner { engine, ..Runner::default() }.tallies(&experiment).unwrap());
        prop_assert_eq!(&scalar, &auto);
        prop_assert_eq!(&scalar, &avx2);
        prop_assert_eq!(scalar[0].wins(Seat::First) + scalar[0].wins(Seat::Second) + scalar[0].unfinished(), games as u64);
    }
}

/// Text that is often nearly right, so that it gets past a parser's first check.
const NEARLY: &str =
    "(\\PC|[0-9]{1,22}|[0-9]|\\.\\.|[-+@:,.|/ xek]|not-|capture|careful|mcts|expectimax|optimal|on|8\\.1|GB){0,12}";

fn is_bad_input<T>(result: crate::Result<T>) -> bool {
    result.map_or_else(|error| error.exit_code() == 2 && error.to_string().contains('\n'), |_| true)
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_text_is_read_or_refused_with_a_fix(text in NEARLY) {
        for kind in GameKind::ALL {
            prop_assert!(kind.specs().iter().all(|spec| is_bad_input(spec.parse_list(&text))));
            prop_assert!(is_bad_input(PolicyName::parse(kind, &text, &UserChains::new())));
            let position_and_throw = with_game!(&kind.defaults(), |game| is_bad_input(game.position(&text)) && is_bad_input(game.throw(&text)));
            prop_assert!(position_and_throw);
        }
        prop_assert!(is_bad_input(Shard::parse(&text)) && is_bad_input(crate::text::size("memory", &text)));
    }

    #[test]
    fn any_experiment_file_is_read_or_refused_with_a_fix(
        lines in prop::collection::vec(("track|face_up|rule|games|seed|first|preset|detail|\\[chains\\]\nx|\\[presets.x\\]\ntrack|\\PC{0,4}", NEARLY, "[\"' \\[]?"), 0..4),
    ) {
        let text = lines.iter().map(|(key, value, quote)| format!("{key} = {quote}{value}{}", quote.replace('[', "]"))).join("\n");
        prop_assert!(is_bad_input(Settings::parse(&text, "file".as_ref()).and_then(|settings| settings.resolve())));
    }
}

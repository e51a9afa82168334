//! What the unit tests share.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::chance::{GameNumber, Seed, StreamKey};
use crate::context::{Context, Update};
use crate::engine::{Played, Shard};
use crate::error::Error;
use crate::experiment::Experiment;
use crate::games::{
    Game, GameKind, Handicap, Move, Moves, Options, Playout, Preference, Space, Spec, State, Transcript, Value,
    Variant, with_game,
};
use crate::policy::Chain;
use crate::study::Results;

/// A property test that tries the same cases every time.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// A game with some options changed, as in `rule=8.1 pieces=3`.
pub fn game<G: Game>(changes: &str) -> G {
    let changes = changes.split_whitespace().map(|change| change.split_once('=').unwrap());
    changes.fold(G::Options::KIND.defaults(), |variant, (name, value)| variant.with(name, value).unwrap()).game()
}

/// Any variant of a game from the usual start, with every rule over its whole range.
pub fn any_variant(kind: GameKind) -> impl Strategy<Value = Variant> {
    variant_with_changes(kind, 1.0)
}

/// A variant in which each option has this chance to take any of its values, and otherwise keeps its default.
pub fn variant_with_changes(kind: GameKind, chance: f64) -> impl Strategy<Value = Variant> {
    let change = |spec: &Spec| {
        // An option that replaces others keeps its default half of the time, so that they are tried too.
        let replaces_others = kind.specs().iter().any(|other| other.replaced_by == Some(spec.name));
        let values = values_of(kind, spec);
        let defaults = vec![spec.default.clone(); if replaces_others { values.len() } else { 0 }];
        (prop::sample::select([values, defaults].concat()), 0.0..1.0)
    };
    kind.specs().iter().map(change).collect::<Vec<_>>().prop_map(move |changes| {
        let mut variant = kind.defaults();
        for (option, (value, draw)) in changes.into_iter().enumerate() {
            if draw < chance && !kind.specs()[option].is_of_the_opening {
                variant.set(option, value);
            }
        }
        variant.tidied()
    })
}

/// These variants from the usual start, with a handicap, or from a position that random play has reached.
pub fn with_any_opening(variants: impl Strategy<Value = Variant>) -> impl Strategy<Value = Variant> {
    fn open<G: Game>(game: &G, way: u8, seed: u64) -> Variant {
        let pieces = i64::from(game.pieces().0);
        let handicap = (seed % (2 * pieces as u64 - 1)) as i64 - (pieces - 1);
        let steps = random_game(game, seed).steps(game).collect::<Vec<_>>();
        let state = steps[seed as usize % steps.len()].before;
        match way {
            0 => game.variant(),
            1 => game.variant().with("handicap", &handicap.to_string()).unwrap(),
            _ => game.variant().with("start", &state.seen_by(state.seat()).to_string()).unwrap(),
        }
    }
    (variants, 0..3u8, any::<u64>())
        .prop_map(|(variant, way, seed)| with_game!(&variant, |game| open(&game, way, seed)))
}

/// Every value of an option, or some of each kind if it has too many.
pub fn values_of(kind: GameKind, spec: &Spec) -> Vec<Value> {
    if spec.name == Handicap::KEY {
        let can_be_given = |value: &Value| kind.defaults().with(spec.name, &spec.write(value)).unwrap().check().is_ok();
        return spec.domain.range().unwrap().map(Value::Number).filter(can_be_given).collect();
    }
    if let Some(range) = spec.domain.range() {
        return range.map(Value::Number).collect();
    }
    let some = match spec.name {
        "throw_with" => {
            "sticks,d2..d12,odds:26:37:24:7:6,odds:1:99,odds:0:3:0:1,odds:2:0:1:0,odds:0:0:5:4,\
             odds:500000:499990:1:1:1:1:1:1:1:1:1:1"
        }
        "start" if kind == GameKind::Puluc => "usual,0x3 2 | 0x4 6+1,- | 0 3+2",
        "start" => "usual,0x2 9 15x7 | 7x3 12",
        other => panic!("the tests need some values of {other}"),
    };
    spec.parse_list(some).unwrap()
}

/// The first few hundred turns of a game between random players.
pub fn random_game<G: Game>(game: &G, seed: u64) -> Transcript {
    const MAX_TURNS: u32 = 400;
    let stream = StreamKey::new(Seed(seed), "").stream(GameNumber(1));
    let mut playout = Playout::new(game, game.start().into(), stream);
    let mut events = Vec::new();
    playout.play(
        MAX_TURNS,
        &mut Default::default(),
        |state, stream| Some(state.moves().pick(stream)),
        |step| events.push(step.event),
    );
    Transcript(events)
}

/// The state after a throw in a position.
pub fn thrown<G: Game>(game: &G, position: &str, throw: &str) -> State<G> {
    let mut state = State::from(game.position(position).unwrap());
    game.receive(&mut state, game.throw(throw).unwrap());
    state
}

/// The first legal move from a space.
pub fn move_from<G: Game>(state: &State<G>, space: u8) -> Move {
    state
        .moves()
        .iter()
        .find(|step| matches!(step, Move::Step { from, .. } if *from == Space(space)))
        .expect("a legal move")
}

/// Moves as pairs of start and distance. Stopping is `(0, 0)`.
pub fn pairs(moves: Moves) -> Vec<(u8, u8)> {
    moves
        .iter()
        .map(|step| if let Move::Step { from, distance } = step { (from.0, distance.0) } else { (0, 0) })
        .collect()
}

/// Whether an error blames the input, and gives a fix on a line of its own.
pub fn is_refusal(error: &Error) -> bool {
    !matches!(error, Error::Io { .. } | Error::Interrupted) && error.to_string().contains('\n')
}

/// Plays the experiment that a file with this text describes. If it names no policy, `random` and `careful` play,
/// who need no training.
pub fn results(text: &str) -> Results {
    let names_policies =
        text.lines().any(|line| ["policies", "first", "second"].iter().any(|key| line.starts_with(key)));
    let text = &if names_policies { text.to_owned() } else { format!("policies = ['random', 'careful']\n{text}") };
    let mut played = Played::nothing(Experiment::from_toml(text).unwrap(), Shard::WHOLE);
    (played.exact, played.tallies) =
        played.experiment.run().unwrap().into_iter().map(|(cell, tally)| (cell.exact(), tally)).unzip();
    Results::of(played)
}

/// Any chain of a game's words, with or without noise.
pub fn any_chain<G: Game>() -> impl Strategy<Value = String> {
    let words = prop::collection::vec(prop::sample::select(Preference::all()), 0..5);
    let noise = prop::sample::select(&["", "", "@0.3", "@1"][..]);
    (words, noise).prop_map(|(words, noise)| format!("{}{noise}", Chain::<G>::new(words)))
}

/// How many more changes to files this process may make. It is set only in a process that a test has started in
/// order to kill it.
pub static CHANGES_UNTIL_DEATH: AtomicU64 = AtomicU64::new(u64::MAX);
pub const EXIT_CODE_OF_DEATH: i32 = 137;

/// Ends the process as `kill -9` does: nothing is unwound, dropped or flushed.
pub fn die_if_due() {
    if CHANGES_UNTIL_DEATH.fetch_sub(1, Ordering::SeqCst) == 0 {
        std::process::exit(EXIT_CODE_OF_DEATH);
    }
}

/// A context, and a function that gives the notes and warnings that it has heard so far.
pub fn listening() -> (Context, impl Fn() -> String) {
    let heard: Arc<Mutex<String>> = Arc::default();
    let log = heard.clone();
    let context = Context::new().with_listener(move |update| {
        if let Update::Note(text) | Update::Warning(text) = update {
            *log.lock().unwrap() += &format!("{text}\n");
        }
    });
    (context, move || heard.lock().unwrap().clone())
}

/// The files that another program is taken to hold, each with the tries that will still fail.
static HELD: Mutex<Vec<(std::path::PathBuf, u32)>> = Mutex::new(Vec::new());

pub fn hold(path: &std::path::Path, tries: u32) {
    let mut held = HELD.lock().unwrap();
    held.retain(|(other, _)| other != path);
    held.push((path.to_owned(), tries));
}

pub fn check_not_held(path: &std::path::Path) -> std::io::Result<()> {
    let mut held = HELD.lock().unwrap();
    let Some((_, tries)) = held.iter_mut().find(|(other, tries)| other == path && *tries > 0) else { return Ok(()) };
    *tries -= 1;
    Err(std::io::ErrorKind::ResourceBusy.into())
}

//! The host, and the WebAssembly module that the page runs in its place.

use std::sync::LazyLock;

use proptest::prelude::*;
use serde_json::{Value, json};
use ts_rs::TS;
use wasmi::{Engine, Instance, Linker, Module, Store};

use super::messages::{self, VERSION};
use super::{Host, RuleSettings, SIDES, record};
use crate::chance::{GameNumber, Seed};
use crate::context::Context;
use crate::engine::Contest;
use crate::games::{Event, Game, GameKind, Numbering, Variant, with_game};
use crate::policy::{EvaluatorKind, Evaluators, Experts, Player};
use crate::review::Review;
use crate::testing::{seeded, variant_with_changes, with_any_opening};

const STALE: &str = "the module is stale: run scripts/build-web.sh";

/// `web/built/module.wasm`, called as the page calls it.
struct Wasm {
    store: Store<()>,
    instance: Instance,
}

impl Wasm {
    fn new() -> Self {
        static MODULE: LazyLock<Module> =
            LazyLock::new(|| Module::new(&Engine::default(), include_bytes!("../../web/built/module.wasm")).unwrap());
        let mut store = Store::new(MODULE.engine(), ());
        let instance = Linker::new(MODULE.engine()).instantiate_and_start(&mut store, &MODULE).unwrap();
        Self { store, instance }
    }

    fn call(&mut self, function: &str, input: &[u8]) -> Value {
        let Self { store, instance } = self;
        let memory = instance.get_memory(&*store, "memory").unwrap();
        let buffer = instance.get_typed_func::<u32, u32>(&*store, "buffer").unwrap();
        let start = buffer.call(&mut *store, input.len() as u32).unwrap();
        memory.write(&mut *store, start as usize, input).unwrap();
        let length = instance.get_typed_func::<(), u32>(&*store, function).unwrap().call(&mut *store, ()).unwrap();
        let start = buffer.call(&mut *store, length).unwrap() as usize;
        serde_json::from_slice(&memory.data(&*store)[start..start + length as usize]).unwrap()
    }

    fn ask(&mut self, request: Value) -> Value {
        self.call("answer", request.to_string().as_bytes())
    }
}

fn start(variant: &Variant, players: [&str; 2], seed: u32, actions: Value) -> Value {
    json!({ "start": { "rules": RuleSettings::of(variant), "players": players, "seed": seed, "actions": actions } })
}

fn assert_module_plays_the_librarys_game<G: Game>(game: &G, names: [&str; 2], seed: u32) {
    // The interpreter is slow to weigh the plays of Buffa.
    let max_turns = if game.variant().kind() == GameKind::Buffa { 16 } else { 120 };
    let context = Context::new();
    let experts = Experts::briefly_trained(&game.variant());
    let mut evaluators = Evaluators::with_experts(experts.clone(), &context);
    let players = names.map(|name| Player::named(game, name, &mut evaluators).unwrap());
    let mut contest = Contest::between(game, players, Seed(seed.into()));
    contest.max_turns = max_turns;
    let (transcript, _) = contest.replay(GameNumber(1), &context).unwrap();
    let review = Review::of(game, &transcript, Numbering::Fixed, &evaluators.get(game, EvaluatorKind::Expert).unwrap());

    // The module is told only when to throw and when to move, and never what.
    let actions = transcript.0.iter().map(|event| if matches!(event, Event::Throw(_)) { "cast" } else { "think" });
    let mut wasm = Wasm::new();
    assert_eq!(wasm.call("add_experts", &experts.encode()), VERSION, "{STALE}");
    let mut host = Host::default();
    host.add_experts(&experts.encode());
    let mut ask_both = |request: Value| {
        let expected: Value = serde_json::from_str(&host.answer(request.to_string().as_bytes())).unwrap();
        assert_eq!(wasm.ask(request), expected, "{STALE}");
        expected
    };
    assert_eq!(ask_both(start(&game.variant(), names, seed, actions.collect()))["error"], Value::Null);
    let of_module = &ask_both(json!("review"))["review"];

    // What only people do, refusals included.
    ask_both(start(&game.variant(), ["person"; 2], seed, json!([])));
    for action in [json!("cast"), json!({ "move": 0 }), json!({ "enter": "2" }), json!("think"), json!({ "move": 1 })] {
        ask_both(json!({ "act": action }));
        ask_both(json!("hint"));
    }
    ask_both(json!("undo"));
    assert_eq!(of_module["record"], record::write(&review, &SIDES.map(str::to_owned)));
    assert_eq!(of_module["chances"], json!(review.chances.by_turn));
}

fn small_variants() -> impl Strategy<Value = Variant> {
    let shrink = |(variant, track, pieces): (Variant, u8, u8)| {
        variant.with("track", &track.to_string()).unwrap().with("pieces", &pieces.to_string()).unwrap()
    };
    let puluc = (variant_with_changes(GameKind::Puluc, 0.4), 2..20u8, 1..6u8).prop_map(shrink);
    let buffa = (variant_with_changes(GameKind::Buffa, 0.6), 12..25u8, 1..5u8).prop_map(shrink);
    with_any_opening(prop_oneof![3 => puluc, 1 => buffa])
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn the_module_plays_the_very_games_of_the_library(
        variant in small_variants(),
        names in prop::array::uniform2(prop::sample::select(&["novice", "casual", "expert"][..])),
        seed: u32,
    ) {
        with_game!(&variant, |game| assert_module_plays_the_librarys_game(&game, names, seed));
    }
}

/// The native host, at a game of Puluc between two people.
struct Screen(Host);

impl Screen {
    fn new(options: &[(&str, &str)]) -> Self {
        let set = |variant: Variant, &(name, value): &(&str, &str)| variant.with(name, value).unwrap();
        let variant = [("pieces", "2")].iter().chain(options).fold(GameKind::Puluc.defaults(), set);
        let mut screen = Self(Host::default());
        screen.0.add_experts(&Experts::briefly_trained(&variant).encode());
        screen.ask(start(&variant, ["person"; 2], 1, json!([])));
        screen
    }

    fn ask(&mut self, request: Value) -> Value {
        serde_json::from_str(&self.0.answer(request.to_string().as_bytes())).unwrap()
    }

    fn act(&mut self, action: Value) -> Value {
        self.ask(json!({ "act": action }))
    }
}

#[test]
fn undo_goes_back_to_the_last_choice_and_gives_no_new_throw() {
    let mut screen = Screen::new(&[]);
    let at_the_choice = screen.act(json!("cast"));
    screen.act(json!({ "move": 0 }));
    let next_throw = screen.act(json!("cast"));
    assert_eq!(screen.ask(json!("undo")), at_the_choice);
    screen.act(json!({ "move": 0 }));
    assert_eq!(screen.act(json!("cast")), next_throw);
}

#[test]
fn the_sticks_that_are_shown_are_those_that_were_thrown() {
    let mut screen = Screen::new(&[("face_up", "0.4"), ("track", "30")]);
    for _ in 0..15 {
        let view = screen.act(json!("cast"));
        let face_up = view["thrown"]["sticks"][0].as_array().unwrap().iter().filter(|&stick| stick == true).count();
        assert_eq!(view["thrown"]["text"], if face_up == 0 { 5 } else { face_up }.to_string());
        screen.act(json!({ "move": 0 }));
    }
}

#[test]
fn a_pass_is_explained() {
    let why = |options| Screen::new(options).act(json!({ "enter": "3" }))["news"][0]["text"].clone();
    assert_eq!(
        why(&[("start", "- | 0 3+1")]),
        "Dark throws 3, and must pass: every piece that it has left is a prisoner."
    );
    assert_eq!(
        why(&[("start", "8+1 | 0"), ("arrival", "exact")]),
        "Dark throws 3, and must pass: every move would go beyond a city."
    );
}

#[test]
fn an_action_out_of_turn_is_refused_and_changes_nothing() {
    let mut screen = Screen::new(&[]);
    let before = screen.ask(json!("hint"));
    for action in [json!({ "move": 0 }), json!("think"), json!({ "enter": "9" }), json!("dance")] {
        assert!(screen.act(action)["error"].is_string());
    }
    assert_eq!(screen.ask(json!("hint")), before);
}

#[test]
fn the_script_has_the_types_of_the_messages() {
    use messages::*;
    let declarations = [
        Request::decl,
        Setup::decl,
        RuleSettings::decl,
        Sitter::decl,
        Action::decl,
        View::decl,
        BoardView::decl,
        PileView::decl,
        ThrownView::decl,
        MoveView::decl,
        News::decl,
        Hint::decl,
        ReviewView::decl,
    ];
    let mut text =
        format!("// Made from src/tabletop/messages.rs by a test there.\n\nexport const VERSION = {VERSION};\n");
    for declaration in declarations {
        text += &format!("\nexport {}\n", declaration(&ts_rs::Config::default()));
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/web/src/messages.ts");
    if std::env::var_os("WRITE_TYPES").is_some() {
        std::fs::write(path, &text).unwrap();
    }
    let found = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(found == text, "the types have changed: raise VERSION, and run this test with WRITE_TYPES=1");
}

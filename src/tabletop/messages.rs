//! What the page and the module say to each other. A test keeps `web/src/messages.ts` the same.
//!
//! A seat is 0 or 1. Every space is in the first seat's numbers, with its city or hand at 0 and the other's after the
//! last space.

use serde::{Deserialize, Serialize};

#[cfg(feature = "cli")]
use crate::games::Variant;

/// Raise it with any change to these types, or to what they mean. The page refuses a module of another version.
pub const VERSION: u32 = 2;

#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Request {
    Start(Setup),
    Act(Action),
    Undo,
    Hint,
    Review,
}

/// A game is decided by this alone, so it is all that the page keeps over a reload.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Setup {
    pub rules: RuleSettings,
    /// By seat.
    pub players: [Sitter; 2],
    pub seed: u32,
    pub actions: Vec<Action>,
}

#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct RuleSettings {
    pub game: String,
    /// Those that are not at their defaults, as flags spell them.
    pub options: Vec<(String, String)>,
}

impl RuleSettings {
    #[cfg(feature = "cli")]
    pub fn of(variant: &Variant) -> Self {
        let options = variant.changes().map(|(spec, value)| (spec.name.to_owned(), spec.write(value))).collect();
        Self { game: variant.kind().to_string(), options }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Sitter {
    Person,
    Novice,
    Casual,
    Expert,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Action {
    /// The module throws.
    Cast,
    /// Somebody has thrown real sticks or dice.
    Enter(String),
    /// A person makes the legal move at this place in the view's list.
    Move(usize),
    /// The computer makes one move.
    Think,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct View {
    pub board: BoardView,
    pub piles: Vec<PileView>,
    pub scores: [u8; 2],
    /// Who must act, or has won.
    #[cfg_attr(test, ts(type = "0 | 1"))]
    pub seat: usize,
    #[cfg_attr(test, ts(type = r#""throw" | "choice" | "won""#))]
    pub phase: &'static str,
    pub thrown: Option<ThrownView>,
    pub moves: Vec<MoveView>,
    /// The moves made with the latest throw that moved anything.
    pub trail: Vec<MoveView>,
    /// What came of each of the last few throws, the latest last.
    pub news: Vec<News>,
    /// The first seat's, as the expert judges it.
    pub chance: f64,
    /// Whether the player who is to throw can move with no throw at all.
    pub must_pass: bool,
    pub can_undo: bool,
    pub actions: Vec<Action>,
    pub hint: Option<Hint>,
    pub review: Option<ReviewView>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct BoardView {
    pub track: u8,
    pub pieces: u8,
    pub folded: bool,
    pub safe: Vec<u8>,
    pub home: &'static str,
    pub gone: &'static str,
    /// How many numbers make a throw, and what each may be.
    pub numbers_a_throw: usize,
    pub numbers: Vec<u8>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PileView {
    pub space: u8,
    /// The seat of each piece, from the bottom.
    #[cfg_attr(test, ts(type = "(0 | 1)[]"))]
    pub pieces: Vec<usize>,
    /// Whether it heads for the lower numbers, if it is a stack with prisoners or a turned piece.
    pub heads_down: Option<bool>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ThrownView {
    #[cfg_attr(test, ts(type = "0 | 1"))]
    pub seat: usize,
    pub text: String,
    /// For each throw of the sticks, whether each is face up.
    pub sticks: Vec<Vec<bool>>,
    /// The numbers, where there are no sticks to show.
    pub dice: Vec<u8>,
    /// Those that have been played, while others are still to be.
    pub used: Vec<u8>,
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MoveView {
    /// Where it starts and ends, unless it is stopping.
    pub path: Option<[u8; 2]>,
    pub text: String,
    pub captures: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct News {
    #[cfg_attr(test, ts(type = "0 | 1"))]
    pub seat: usize,
    pub text: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Hint {
    /// A place in the view's list of moves.
    pub place: usize,
    pub text: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReviewView {
    pub sentences: Vec<String>,
    pub mistakes: Vec<String>,
    pub method: String,
    /// The first seat's, before turn 1 and after each turn.
    pub chances: Vec<f64>,
    /// The game as `puluc review` reads it.
    pub record: String,
}

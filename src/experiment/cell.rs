//! One variant with a first and a second policy.

use std::fmt;

use crate::chance::{Seed, StreamKey};
use crate::games::{Seat, Variant};
use crate::policy::PolicyName;
use crate::solve::Exact;

/// A cell's number within its run, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub struct CellNumber(pub u32);

impl CellNumber {
    pub fn at(index: usize) -> Self {
        Self(index as u32 + 1)
    }

    /// Its place in a list of the run's cells. A damaged number of 0 gets a place that no list has.
    pub fn index(self) -> usize {
        (self.0 as usize).wrapping_sub(1)
    }
}

impl fmt::Display for CellNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// One variant with a first and a second policy. It prints as a description in words.
#[derive(Clone, Debug)]
pub struct Cell {
    pub(crate) number: CellNumber,
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(crate) preset: String,
    pub(crate) variant: Variant,
    /// By seat.
    pub(crate) policies: [PolicyName; 2],
    pub(crate) exact: Option<Exact>,
}

impl Cell {
    /// The value of a rule option as `summary.csv` writes it, unless the game has no option of that name.
    pub fn option(&self, name: &str) -> Option<String> {
        self.variant.settings().find(|(spec, _)| spec.name == name).map(|(spec, value)| spec.write(value))
    }

    /// The name of the policy in a seat.
    pub fn policy(&self, seat: Seat) -> String {
        self.policies[seat as usize].to_string()
    }

    /// The exact figures, in a cell from [`Experiment::run`](crate::Experiment::run) with `exact` set. Searchers,
    /// policies of your own and variants of over ten million positions have none, and a context's listener is told.
    pub fn exact(&self) -> Option<Exact> {
        self.exact
    }

    /// "careful first against random", or "careful on both sides".
    pub(crate) fn pairing(&self) -> String {
        match &self.policies {
            [first, second] if first == second => format!("{first} on both sides"),
            [first, second] => format!("{first} first against {second}"),
        }
    }

    #[cfg(feature = "cli")]
    pub(crate) fn is_between_fitted_players(&self) -> bool {
        self.policies.iter().all(PolicyName::is_fitted)
    }

    /// Whether a fitted player meets another, or one who plays at random.
    #[cfg(feature = "cli")]
    pub(crate) fn is_fair_to_any_rules(&self) -> bool {
        let policies = &self.policies;
        policies.iter().any(PolicyName::is_fitted) && policies.iter().all(|name| name.is_fitted() || name.is_random())
    }

    /// Whether the matchup of its policies shows how much its rules reward skill.
    #[cfg(feature = "cli")]
    pub(crate) fn shows_skill(&self) -> bool {
        self.is_fair_to_any_rules() && !self.variant.has_opening()
    }

    pub(crate) fn needs_solution(&self) -> bool {
        self.policies.iter().any(PolicyName::needs_solution)
    }
}

/// The key of the games between two spellings. Its text is frozen.
pub fn stream_key(seed: Seed, variant: &Variant, [first, second]: [String; 2]) -> StreamKey {
    StreamKey::new(seed, &format!("{};first={first};second={second}", variant.key()))
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}; {}", self.variant, self.pairing())
    }
}

//! The forms in which results are told.

use crate::experiment::Axis;
use crate::study::Figure;

/// The most pairs of policies that get sentences.
pub const MAX_PAIRS: usize = 3;

/// Some sentences, and the rules and policies that they hold for.
#[derive(Clone, Debug)]
pub struct Finding {
    pub topic: String,
    pub conditions: String,
    pub sentences: Vec<String>,
}

/// What a headline is about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HeadlineSubject {
    Effect(Axis, Figure),
    /// Options that change nothing that can be told from chance.
    NoEffect,
    Unfinished,
    FairHandicap,
    Matchup,
    TheGame,
}

pub struct Headline {
    pub sentence: String,
    pub subject: HeadlineSubject,
    /// For an effect, the values of its figure that the sentence gives, as it writes them.
    pub values: Vec<String>,
}

impl Headline {
    pub fn is_effect_on(&self, figure: Figure) -> bool {
        matches!(self.subject, HeadlineSubject::Effect(_, told) if told == figure)
    }
}

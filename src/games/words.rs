//! Preference words, such as `capture` and `front`. Each game has its own.

use std::fmt::{self, Debug};

use itertools::Itertools;

use super::{Game, Moves, State};
use crate::error::{Error, Result};

/// Telling which moves a word prefers.
pub trait Prefer: Sized {
    type Word: Word;

    /// Those of `moves` that `word` prefers. There may be none.
    fn prefer(&self, state: &State<Self>, word: Self::Word, moves: &Moves) -> Moves
    where
        Self: Game;
}

/// One game's preference words.
pub trait Word: Copy + Debug + Eq + Send + Sync + 'static {
    const ALL: &'static [WordSpec<Self>];
    /// The named chains: each name and its spelling.
    const NAMED: &'static [(&'static str, &'static str)];
    /// The chain that settles ties between equally good moves, so that a won game gets finished.
    const FINISHER: &'static str;

    fn spec(self) -> &'static WordSpec<Self> {
        Self::ALL.iter().find(|spec| spec.word == self).expect("every word is in its table")
    }
}

/// One preference word as users meet it.
#[derive(Debug)]
pub struct WordSpec<W> {
    pub word: W,
    pub name: &'static str,
    /// The word as advice to a player.
    pub advice: &'static str,
    /// The advice for `not-` and the word. Only yes/no words have it.
    pub opposite: Option<&'static str>,
}

impl<W> WordSpec<W> {
    /// A word that each move either fits or does not.
    pub const fn yes_no(word: W, name: &'static str, advice: &'static str, opposite: &'static str) -> Self {
        Self { word, name, advice, opposite: Some(opposite) }
    }

    /// A word that ranks the moves and keeps the best.
    pub const fn ranking(word: W, name: &'static str, advice: &'static str) -> Self {
        Self { word, name, advice, opposite: None }
    }
}

/// A word, or its opposite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Preference<W> {
    pub word: W,
    pub opposite: bool,
}

impl<W: Word> Preference<W> {
    /// Every word, each followed by its opposite if it has one.
    #[cfg(feature = "cli")]
    pub fn all() -> Vec<Self> {
        let mut all = Vec::new();
        for spec in W::ALL {
            all.push(Self { word: spec.word, opposite: false });
            if spec.opposite.is_some() {
                all.push(Self { word: spec.word, opposite: true });
            }
        }
        all
    }

    #[cfg(feature = "cli")]
    pub fn advice(self) -> &'static str {
        let spec = self.word.spec();
        match spec.opposite {
            Some(advice) if self.opposite => advice,
            _ => spec.advice,
        }
    }

    pub fn parse(text: &str) -> Result<Self> {
        let name = text.strip_prefix("not-").unwrap_or(text);
        let opposite = name != text;
        let Some(spec) = W::ALL.iter().find(|spec| spec.name == name) else {
            return Err(Error::unknown("policy word", name, W::ALL.iter().map(|spec| spec.name)));
        };
        if opposite && spec.opposite.is_none() {
            let words = W::ALL.iter().filter(|spec| spec.opposite.is_some()).map(|spec| spec.name).join(", ");
            let fix = format!("'not-' goes before a yes/no word: {words}");
            return Err(Error::invalid(format!("'{name}' has no opposite"), fix));
        }
        Ok(Self { word: spec.word, opposite })
    }
}

impl<W: Word> fmt::Display for Preference<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.opposite { "not-" } else { "" }, self.word.spec().name)
    }
}

//! Chains of preference words, such as `score+capture+front`.

use std::fmt;

use itertools::Itertools;

use super::Noise;
use crate::chance::Stream;
use crate::error::{Error, Result};
use crate::games::{Game, Move, Moves, Preference, State, Word};

/// Preferences read left to right, each narrowing the moves that the one before it left.
#[derive(Clone, Debug)]
pub struct Chain<G: Game> {
    pub preferences: Vec<Preference<G::Word>>,
    pub noise: Noise,
}

impl<G: Game> Chain<G> {
    pub const MAX_WORDS: usize = 16;

    pub fn new(preferences: Vec<Preference<G::Word>>) -> Self {
        Self { preferences, noise: Noise::default() }
    }

    /// Reads words and the names of chains, in lower case and joined by `+`.
    pub fn parse(text: &str) -> Result<Self> {
        let mut preferences = Vec::new();
        for part in text.split('+').map(str::trim).filter(|&part| part != "random") {
            for word in Self::spelling_of(part).split('+') {
                let preference =
                    Preference::parse(word).map_err(|error| error.within(text).or_one_of(Self::names()))?;
                preferences.push(preference);
            }
            if preferences.len() > Self::MAX_WORDS {
                let cause = format!("a chain has more than the limit of {} words", Self::MAX_WORDS);
                return Err(Error::too_large(cause, "drop some: a word that comes again changes nothing"));
            }
        }
        Ok(Self::new(preferences))
    }

    /// The words that the name of a chain stands for. Any other text stands for itself.
    fn spelling_of(text: &str) -> &str {
        match G::Word::NAMED.iter().find(|&&(name, _)| name == text) {
            Some(&(_, spelling)) => spelling,
            None => text,
        }
    }

    fn names() -> impl Iterator<Item = &'static str> {
        std::iter::once("random").chain(G::Word::NAMED.iter().map(|&(name, _)| name))
    }

    /// The chain as advice to a player.
    #[cfg(feature = "cli")]
    pub fn advice(&self) -> String {
        match self.preferences.split_first() {
            None => "Make any legal move, with equal chances.".to_owned(),
            Some((first, [])) => format!("If you can, {}.", first.advice()),
            Some((first, rest)) => {
                let rest = rest.iter().map(|preference| preference.advice()).format("; then ");
                format!("If you can, {}. Among the moves that are left, {rest}.", first.advice())
            }
        }
    }

    /// The chain called `careful`.
    pub fn careful() -> Self {
        Self::parse("careful").expect("every game names a careful chain")
    }

    /// The chain that settles ties for best play and the searchers.
    pub fn finisher() -> Self {
        Self::parse(G::Word::FINISHER).expect("the finisher is spelt in the game's own words")
    }

    /// Those of `moves` that are left after every word. A word that would keep none changes nothing.
    #[inline(always)]
    pub fn narrow(&self, game: &G, state: &State<G>, mut moves: Moves) -> Moves {
        for preference in &self.preferences {
            if moves.len() == 1 {
                break;
            }
            let preferred = game.prefer(state, preference.word, &moves);
            let kept = if preference.opposite { moves.without(&preferred) } else { preferred };
            if !kept.is_empty() {
                moves = kept;
            }
        }
        moves
    }

    /// Whether it is plain `random`, which only picks among the legal moves.
    pub fn is_random(&self) -> bool {
        self.preferences.is_empty() && self.noise == Noise::NONE
    }

    /// Chooses among the legal moves.
    #[inline(always)]
    pub fn choose(&self, game: &G, state: &State<G>, stream: &mut Stream) -> Move {
        self.choose_from(game, state, stream, |_| state.moves)
    }

    /// Chooses among the moves of a `shortlist`, unless noise makes it a random choice among all the legal moves.
    /// Every built-in policy chooses here. A seed gives the same games in every version, so the order of the draws
    /// from the stream must never change.
    #[inline(always)]
    pub fn choose_from(
        &self,
        game: &G,
        state: &State<G>,
        stream: &mut Stream,
        shortlist: impl FnOnce(&mut Stream) -> Moves,
    ) -> Move {
        if self.noise != Noise::NONE && state.moves.len() > 1 && self.noise.makes_choice_random(stream) {
            return state.moves.pick(stream);
        }
        let moves = shortlist(stream);
        self.narrow(game, state, moves).pick(stream)
    }
}

impl<G: Game> fmt::Display for Chain<G> {
    /// The spelling, with every name expanded.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.preferences.is_empty() {
            write!(f, "random{}", self.noise)
        } else {
            write!(f, "{}{}", self.preferences.iter().format("+"), self.noise)
        }
    }
}

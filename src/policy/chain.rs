//! Chains of preference words, such as `score+capture+front`.

use std::fmt::{self, Debug};

use itertools::Itertools;

use crate::chance::{Stream, threshold};
use crate::error::{Error, Result};
use crate::games::{Game, Move, Moves, State};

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

/// One preference word.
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
    pub const fn yes_no(word: W, name: &'static str, advice: &'static str, opposite: &'static str) -> Self {
        Self { word, name, advice, opposite: Some(opposite) }
    }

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
    /// Every word, and the opposite of each that has one.
    pub fn all() -> impl Iterator<Item = Self> {
        let both = |spec: &WordSpec<W>| [false, true].map(|opposite| Self { word: spec.word, opposite });
        W::ALL.iter().flat_map(both).filter(|each| !each.opposite || each.word.spec().opposite.is_some())
    }

    pub fn advice(self) -> &'static str {
        let spec = self.word.spec();
        spec.opposite.filter(|_| self.opposite).unwrap_or(spec.advice)
    }

    fn parse(text: &str) -> Result<Self> {
        let name = text.strip_prefix("not-").unwrap_or(text);
        let known = || W::ALL.iter().map(|spec| spec.name);
        let spec =
            W::ALL.iter().find(|spec| spec.name == name).ok_or_else(|| Error::unknown("policy word", name, known()))?;
        if name != text && spec.opposite.is_none() {
            let words = W::ALL.iter().filter(|spec| spec.opposite.is_some()).map(|spec| spec.name).join(", ");
            return Err(Error::invalid(
                format!("'{name}' has no opposite"),
                format!("'not-' goes before a yes/no word: {words}"),
            ));
        }
        Ok(Self { word: spec.word, opposite: name != text })
    }
}

impl<W: Word> fmt::Display for Preference<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.opposite { "not-" } else { "" }, self.word.spec().name)
    }
}

/// The share of choices that a policy makes at random.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Noise {
    millionths: u32,
}

impl Noise {
    const ALWAYS: u32 = 1_000_000;

    pub fn parse(text: &str) -> Result<Self> {
        let millionths = crate::text::count("noise", &format!("{text}e6"), 0..=Self::ALWAYS.into()).map_err(|_| {
            Error::invalid(
                format!("'@{text}' is not a share of choices"),
                "give a decimal from 0 to 1 with up to six places, such as @0.1",
            )
        })?;
        Ok(Self { millionths: millionths as u32 })
    }

    pub fn share(self) -> f64 {
        f64::from(self.millionths) / f64::from(Self::ALWAYS)
    }

    /// A choice is made at random when a word falls below this. Without noise no word is drawn.
    #[inline]
    pub fn threshold(self) -> Option<u32> {
        (self.millionths > 0).then(|| threshold(self.millionths, Self::ALWAYS))
    }

    /// Whether the next choice among several moves is made at random.
    #[inline]
    pub fn strikes(self, stream: &mut Stream) -> bool {
        self.threshold().is_some_and(|threshold| stream.word() < threshold)
    }
}

impl fmt::Display for Noise {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.millionths > 0 { write!(f, "@{}", self.share()) } else { Ok(()) }
    }
}

/// Preferences read left to right, each narrowing the moves that the one before it left.
#[derive(Clone, Debug)]
pub struct Chain<G: Game> {
    pub preferences: Vec<Preference<G::Word>>,
    pub noise: Noise,
}

impl<G: Game> Chain<G> {
    pub const MOST_WORDS: usize = 16;

    pub fn new(preferences: Vec<Preference<G::Word>>) -> Self {
        Self { preferences, noise: Noise::default() }
    }

    /// Reads words and the names of chains, in lower case and joined by `+`.
    pub fn parse(text: &str) -> Result<Self> {
        let mut preferences = Vec::new();
        for part in text.split('+').map(str::trim).filter(|&part| part != "random") {
            let named = G::Word::NAMED.iter().find(|(name, _)| *name == part);
            for word in named.map_or(part, |(_, spelling)| spelling).split('+') {
                preferences.push(Preference::parse(word).map_err(|error| error.within(text).or_one_of(Self::names()))?);
            }
            if preferences.len() > Self::MOST_WORDS {
                let cause = format!("a chain has more than the limit of {} words", Self::MOST_WORDS);
                return Err(Error::too_large(cause, "drop some: a word that comes again changes nothing"));
            }
        }
        Ok(Self::new(preferences))
    }

    fn names() -> impl Iterator<Item = &'static str> {
        std::iter::once("random").chain(G::Word::NAMED.iter().map(|&(name, _)| name))
    }

    /// The chain as advice to a player.
    pub fn advice(&self) -> String {
        match self.preferences.split_first() {
            None => "Make any legal move, with equal chances.".to_owned(),
            Some((first, [])) => format!("If you can, {}.", first.advice()),
            Some((first, rest)) => {
                let rest = rest.iter().map(|preference| preference.advice()).format("; then ");
                format!("If you can, {}. Among the moves that leaves, {rest}.", first.advice())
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

    /// Chooses among the legal moves.
    #[inline(always)]
    pub fn choose(&self, game: &G, state: &State<G>, stream: &mut Stream) -> Move {
        if self.preferences.is_empty() && self.noise.threshold().is_none() {
            return state.moves.pick(stream);
        }
        let at_random = self.noise.threshold().is_some() && state.moves.len() > 1 && self.noise.strikes(stream);
        if at_random { state.moves } else { self.narrow(game, state, state.moves) }.pick(stream)
    }
}

impl<G: Game> fmt::Display for Chain<G> {
    /// The spelling, with every name expanded.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.preferences[..] {
            [] => write!(f, "random{}", self.noise),
            _ => write!(f, "{}{}", self.preferences.iter().format("+"), self.noise),
        }
    }
}

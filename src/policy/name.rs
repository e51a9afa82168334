//! Policies as users write them: `careful`, `score+front@0.1`, `mcts:1000`.

use std::fmt;

use super::{Chain, Noise};
use crate::error::{Error, Result};
use crate::games::{Game, GameKind, with_game};
use crate::text;

const MAX_PLAYOUTS: u64 = 1_000_000;

/// The chains that an experiment file names: each name and its spelling.
pub type UserChains = Vec<(String, String)>;

/// How a policy chooses when its noise does not strike.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Method {
    /// With every name expanded.
    Chain(String),
    Optimal,
    Expectimax {
        depth: u8,
    },
    Mcts {
        playouts: u32,
    },
}

/// A policy that has been checked against a game's words, and is not yet ready to play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PolicyName {
    /// As typed, in lower case and without spaces.
    name: String,
    pub method: Method,
    pub noise: Noise,
}

impl PolicyName {
    pub fn parse(kind: GameKind, text: &str, chains: &UserChains) -> Result<Self> {
        with_game!(&kind.defaults(), |game| Self::parse_for(&game, text, chains))
    }

    fn parse_for<G: Game>(_: &G, text: &str, chains: &UserChains) -> Result<Self> {
        let lower = text.trim().to_lowercase();
        let (body, noise) = match lower.split_once('@') {
            Some((body, noise)) => (body.trim(), Noise::parse(noise.trim())?),
            None => (lower.as_str(), Noise::default()),
        };
        let (head, number) = body.split_once(':').unwrap_or((body, ""));
        let needs_number =
            |example: &str| Error::invalid(format!("'{head}' needs a number"), format!("write it like {example}"));
        let method = match head.trim() {
            "optimal" if !body.contains(':') => Method::Optimal,
            "expectimax" if number.is_empty() => return Err(needs_number("expectimax:2")),
            "expectimax" => {
                Method::Expectimax { depth: text::count("expectimax depth", number, 1..=G::MAX_DEPTH.into())? as u8 }
            }
            "mcts" if number.is_empty() => return Err(needs_number("mcts:1000")),
            "mcts" => Method::Mcts { playouts: text::count("mcts playouts", number, 1..=MAX_PLAYOUTS)? as u32 },
            _ => {
                let expand = |part: &str| {
                    chains.iter().find(|(name, _)| name == part).map_or(part, |(_, spelling)| spelling).to_owned()
                };
                let parts: Vec<&str> = body.split('+').map(str::trim).collect();
                let expanded: Vec<String> = parts.iter().map(|part| expand(part)).collect();
                let whole_policies = ["optimal", "expectimax:N", "mcts:N"].into_iter().filter(|_| parts.len() == 1);
                let also = chains.iter().map(|(name, _)| name.as_str()).chain(whole_policies);
                let chain = Chain::<G>::parse(&expanded.join("+")).map_err(|error| error.or_one_of(also))?;
                return Ok(Self {
                    name: format!("{}{noise}", parts.join("+")),
                    method: Method::Chain(chain.to_string()),
                    noise,
                });
            }
        };
        Ok(Self { name: format!("{method}{noise}"), method, noise })
    }

    /// The text that keys a cell's streams: two names for one policy have one spelling.
    pub fn spelling(&self) -> String {
        format!("{}{}", self.method, self.noise)
    }

    pub fn is_chain(&self) -> bool {
        matches!(self.method, Method::Chain(_))
    }

    pub fn searches(&self) -> bool {
        matches!(self.method, Method::Expectimax { .. } | Method::Mcts { .. })
    }

    /// What the policy does, as a sentence.
    pub fn explanation(&self, kind: GameKind) -> String {
        let method = match &self.method {
            Method::Chain(spelling) => with_game!(&kind.defaults(), |game| advice(&game, spelling)),
            Method::Optimal => "Make the move with the best chance against best play.".to_owned(),
            Method::Expectimax { depth } => {
                format!("Weigh every way to play {}, this one included.", text::counted(*depth, "throw"))
            }
            Method::Mcts { playouts } => {
                format!("Search a tree of moves with {} a choice.", text::counted(*playouts, "playout"))
            }
        };
        match self.noise.threshold() {
            Some(_) => format!("{method} A share of {} of the choices is made at random.", self.noise.share()),
            None => method,
        }
    }
}

fn advice<G: Game>(_: &G, spelling: &str) -> String {
    Chain::<G>::parse(spelling).map(|chain| chain.advice()).unwrap_or_default()
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Chain(spelling) => f.write_str(spelling),
            Self::Optimal => f.write_str("optimal"),
            Self::Expectimax { depth } => write!(f, "expectimax:{depth}"),
            Self::Mcts { playouts } => write!(f, "mcts:{playouts}"),
        }
    }
}

impl fmt::Display for PolicyName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}

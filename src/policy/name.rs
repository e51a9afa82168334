//! Policies as users write them: `careful`, `score+front@0.1`, `mcts:1000`.

use std::fmt;

use itertools::Itertools;

use super::{Chain, Noise, Strategy};
use crate::error::{Error, Result};
use crate::games::{Game, GameKind, with_game_type};
use crate::text;

const MAX_PLAYOUTS: u64 = 1_000_000;

/// Levels of play that mean the same in every variant: the expert with so much noise.
const LEVELS: [(&str, Noise); 2] = [("casual", Noise::CASUAL), ("novice", Noise::NOVICE)];

/// The names that a user has added to the built-in ones.
#[derive(Clone, Debug, Default)]
pub struct UserNames {
    /// The policies that an experiment file names, each under that name.
    pub players: Vec<PolicyName>,
    /// What the user's own implementations of [`Policy`](super::Policy) call themselves.
    pub own_policies: Vec<String>,
}

impl UserNames {
    pub fn has(&self, name: &str) -> bool {
        self.find(name).is_some() || self.own_policies.iter().any(|own| own.to_lowercase() == name)
    }

    fn find(&self, name: &str) -> Option<&PolicyName> {
        self.players.iter().find(|player| player.name.to_lowercase() == name)
    }
}

/// How a policy chooses when it does not choose at random.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Method {
    /// By its spelling, with every name expanded.
    Chain(String),
    Optimal,
    Expert {
        depth: u8,
    },
    Expectimax {
        depth: u8,
    },
    Mcts {
        playouts: u32,
    },
    /// A policy written by a user of the library, by its name.
    Own(String),
    Strategy(Strategy),
}

/// A policy that has been checked against a game's words, and is not yet ready to play.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PolicyName {
    /// As typed, without spaces. Only the name of a strategy or of a policy in Rust keeps its capitals.
    name: String,
    pub method: Method,
    pub noise: Noise,
}

impl PolicyName {
    pub fn parse(kind: GameKind, text: &str, user_names: &UserNames) -> Result<Self> {
        with_game_type!(kind, |G| Self::parse_for::<G>(text, user_names))
    }

    fn parse_for<G: Game>(text: &str, user_names: &UserNames) -> Result<Self> {
        let lower_case = text.trim().to_lowercase();
        let (body, noise) = match lower_case.split_once('@') {
            Some((body, noise)) => (body.trim(), Noise::parse(noise.trim())?),
            None => (lower_case.as_str(), Noise::NONE),
        };
        if let Some(own) = user_names.own_policies.iter().find(|own| own.to_lowercase() == body) {
            if noise != Noise::NONE {
                let fix = "let the policy itself draw its random choices from the stream";
                return Err(Error::invalid(format!("'{own}' is a policy of your own, and takes no noise"), fix));
            }
            return Ok(Self { name: own.clone(), method: Method::Own(own.clone()), noise });
        }
        if let Some(named) = user_names.find(body) {
            return named.with_noise(noise);
        }
        if let Some(&(level, own_noise)) = LEVELS.iter().find(|&&(level, _)| level == body) {
            return Self::of(Method::Expert { depth: 1 }, own_noise).called(level).with_noise(noise);
        }
        if let Some(method) = parse_method::<G>(body)? {
            return Ok(Self::of(method, noise));
        }
        let parts: Vec<&str> = body.split('+').map(str::trim).collect();
        let method = Method::Chain(parse_chain::<G>(&parts, user_names)?.to_string());
        Ok(Self { name: format!("{}{noise}", parts.join("+")), method, noise })
    }

    /// The policy under the name that spells it out.
    pub fn of(method: Method, noise: Noise) -> Self {
        Self { name: format!("{method}{noise}"), method, noise }
    }

    /// The same policy under another name.
    pub fn called(self, name: &str) -> Self {
        Self { name: name.to_owned(), ..self }
    }

    /// The policy that this one's name stands for when `noise` follows it.
    fn with_noise(&self, noise: Noise) -> Result<Self> {
        if noise == Noise::NONE {
            return Ok(self.clone());
        }
        if self.noise != Noise::NONE {
            let cause = format!("'{self}' is {}, and has noise already", self.spelling());
            return Err(Error::invalid(cause, format!("give the whole share, as in {}{noise}", self.method)));
        }
        Ok(Self { name: format!("{self}{noise}"), method: self.method.clone(), noise })
    }

    /// The text that keys a cell's streams: two names for one policy have one spelling.
    pub fn spelling(&self) -> String {
        format!("{}{}", self.method, self.noise)
    }

    /// Whether a built-in policy has this name, and yet a user may take it. Stored experiment files do.
    pub fn gives_way(name: &str) -> bool {
        name == "expert" || LEVELS.iter().any(|&(level, _)| level == name)
    }

    pub fn is_chain(&self) -> bool {
        matches!(self.method, Method::Chain(_))
    }

    /// Whether it is a chain without noise, and so can be part of a longer one.
    pub fn is_plain_chain(&self) -> bool {
        self.is_chain() && self.noise == Noise::NONE
    }

    /// Whether it looks ahead at each choice, and so plays slowly.
    pub fn searches(&self) -> bool {
        match self.method {
            Method::Expectimax { .. } | Method::Mcts { .. } => true,
            Method::Expert { depth } => depth > 1,
            Method::Chain(_) | Method::Optimal | Method::Own(_) | Method::Strategy(_) => false,
        }
    }

    pub fn as_strategy(&self) -> Option<&Strategy> {
        if let Method::Strategy(strategy) = &self.method { Some(strategy) } else { None }
    }

    pub fn needs_solution(&self) -> bool {
        self.method == Method::Optimal
    }

    pub fn needs_expert(&self) -> bool {
        matches!(self.method, Method::Expert { .. })
    }

    /// Fails unless the policy's choices can be foreseen, as exact figures need.
    pub fn check_predictable(&self) -> Result<()> {
        match self.method {
            Method::Chain(_) | Method::Optimal | Method::Expert { depth: 1 } | Method::Strategy(_) => Ok(()),
            Method::Expert { .. } | Method::Expectimax { .. } | Method::Mcts { .. } | Method::Own(_) => {
                Err(self.has_no_exact_figures())
            }
        }
    }

    pub(super) fn has_no_exact_figures(&self) -> Error {
        let kind = if self.searches() { "a searcher" } else { "a policy of your own" };
        let cause = format!("{self} is {kind}, which has no exact figures");
        Error::invalid(cause, "simulate it, or choose a chain, expert or optimal")
    }
}

#[cfg(feature = "cli")]
impl PolicyName {
    /// A spelling that means this policy even in a file that has given the name `expert` to another.
    pub fn definition(&self) -> String {
        match self.method {
            Method::Expert { depth } => format!("expert:{depth}{}", self.noise),
            Method::Strategy(ref strategy) if strategy.name == self.name => format!("{}{self}", Strategy::PREFIX),
            _ => self.spelling(),
        }
    }

    /// The spelling without what cannot affect a choice, so that policies with the same one play alike.
    pub fn plain_spelling(&self) -> String {
        match &self.method {
            _ if self.noise.share() == 1.0 => "random".to_owned(),
            Method::Chain(spelling) if spelling == "random" => spelling.clone(),
            Method::Chain(spelling) => {
                // A word that comes again changes nothing, and nor does its opposite.
                let words = spelling.split('+').unique_by(|word| word.trim_start_matches("not-")).join("+");
                format!("{words}{}", self.noise)
            }
            _ => self.spelling(),
        }
    }

    /// Whether it has learnt or solved the variant that it plays, so that it is no better suited to one than another.
    pub fn is_fitted(&self) -> bool {
        (self.needs_solution() || self.needs_expert()) && !self.is_random()
    }

    /// Rises with the strength of a fitted player, or of one who plays at random.
    pub fn rank(&self) -> impl Ord + use<> {
        let depth = if let Method::Expert { depth } = self.method { depth } else { u8::MAX };
        (self.is_fitted(), std::cmp::Reverse(self.noise), depth)
    }

    pub fn is_random(&self) -> bool {
        self.plain_spelling() == "random"
    }

    /// What a reader who does not know the notation would call it. A name that somebody gave it is kept.
    pub fn in_words(&self) -> String {
        let (name, has_noise) = self.name.split_once('@').map_or((self.name.as_str(), false), |(name, _)| (name, true));
        let name = match self.method {
            _ if !name.contains(':') => name.to_owned(),
            Method::Expert { depth } => format!("{depth}-throw expert"),
            Method::Expectimax { depth } => format!("{depth}-throw search"),
            Method::Mcts { playouts } => format!("{}-playout search", text::grouped(playouts)),
            Method::Chain(_) | Method::Optimal | Method::Own(_) | Method::Strategy(_) => name.to_owned(),
        };
        if !has_noise {
            return name;
        }
        format!("{name} ({} random)", self.noise.as_percentage())
    }

    /// What the policy does, as a sentence.
    pub fn explanation(&self, kind: GameKind) -> String {
        let mut text = match &self.method {
            Method::Chain(spelling) => {
                with_game_type!(kind, |G| Chain::<G>::parse(spelling).map(|chain| chain.advice())).unwrap_or_default()
            }
            Method::Optimal => "Make the move with the best chance against best play.".to_owned(),
            Method::Expert { depth: 1 } => {
                "Make the move that looks best, by a judgement learnt by playing under these rules.".to_owned()
            }
            Method::Expert { depth } => {
                let throws = text::counted(*depth, "throw");
                format!("Look {throws} ahead, this one included, with a judgement learnt by playing under these rules.")
            }
            Method::Expectimax { depth: 1 } => "Weigh every way to play this throw.".to_owned(),
            Method::Expectimax { depth } => {
                format!("Weigh every way to play {}, this one included.", text::counted(*depth, "throw"))
            }
            Method::Mcts { playouts } => {
                format!("Search a tree of moves with {} a choice.", text::counted(*playouts, "playout"))
            }
            Method::Own(_) => "A policy written in Rust.".to_owned(),
            Method::Strategy(_) => "A strategy written in Python.".to_owned(),
        };
        if self.noise != Noise::NONE {
            text += &format!(" A share of {} of the choices is made at random.", self.noise.share());
        }
        text
    }
}

/// Reads `optimal`, the expert or a searcher. Anything else is left to be read as a chain.
fn parse_method<G: Game>(text: &str) -> Result<Option<Method>> {
    let (head, number) = text.split_once(':').unwrap_or((text, ""));
    let read_number = |what: &str, max: u64, example: u64| {
        if number.is_empty() {
            let head = head.trim();
            return Err(Error::invalid(format!("'{head}' needs a number"), format!("write it like {head}:{example}")));
        }
        text::count(what, number, 1..=max)
    };
    let read_depth = |what: &str| read_number(what, G::MAX_DEPTH.into(), 2).map(|depth| depth as u8);
    Ok(match head.trim() {
        _ if text == "optimal" => Some(Method::Optimal),
        _ if text == "expert" => Some(Method::Expert { depth: 1 }),
        "expert" => Some(Method::Expert { depth: read_depth("expert depth")? }),
        "expectimax" => Some(Method::Expectimax { depth: read_depth("expectimax depth")? }),
        "mcts" => Some(Method::Mcts { playouts: read_number("mcts playouts", MAX_PLAYOUTS, 1000)? as u32 }),
        _ => None,
    })
}

/// Reads words, the names of built-in chains and the names of the user's chains.
fn parse_chain<G: Game>(parts: &[&str], user_names: &UserNames) -> Result<Chain<G>> {
    let expand = |&part: &&str| match user_names.find(part) {
        Some(player) if player.is_plain_chain() => Ok(player.spelling()),
        Some(player) => Err(Error::invalid(
            format!("'{part}' is {}, which cannot be part of a chain", player.spelling()),
            "join only words and plain chains with '+'",
        )),
        None => Ok(part.to_owned()),
    };
    let expanded: Vec<String> = parts.iter().map(expand).try_collect()?;
    Chain::parse(&expanded.join("+")).map_err(|error| {
        let error = error.or_one_of(&user_names.players);
        if parts.len() > 1 {
            return error;
        }
        error
            .or_one_of(["expert"])
            .or_one_of(LEVELS.map(|(level, _)| level))
            .or_one_of(["optimal", "expert:N", "expectimax:N", "mcts:N"])
            .or_one_of(&user_names.own_policies)
    })
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Chain(spelling) | Self::Own(spelling) => f.write_str(spelling),
            Self::Strategy(strategy) => f.write_str(&strategy.name),
            Self::Optimal => f.write_str("optimal"),
            Self::Expert { depth: 1 } => f.write_str("expert"),
            Self::Expert { depth } => write!(f, "expert:{depth}"),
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

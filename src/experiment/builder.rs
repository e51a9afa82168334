//! An experiment put together in code.

use std::fmt::Display;
use std::marker::PhantomData;

use itertools::Itertools;

use super::resolve::option_of;
use super::settings::Given;
use super::{Experiment, OwnPolicy, Settings};
use crate::chance::Seed;
use crate::error::{Error, Result};
use crate::games::{Game, Options};
use crate::policy::{Method, Policy};

/// Puts an [`Experiment`] together. Whatever is not set has the default of `puluc run`.
///
/// ```
/// use puluc::{Experiment, Game, Move, Policy, Puluc, Seat, State, Stream};
///
/// /// Always moves its hindmost piece.
/// struct Laggard;
///
/// impl Policy<Puluc> for Laggard {
///     fn choose(&self, _: &Puluc, state: &State<Puluc>, _: &mut Stream) -> Move {
///         state.moves().iter().next().unwrap()
///     }
///
///     fn name(&self) -> String {
///         "laggard".to_owned()
///     }
/// }
///
/// let experiment = Experiment::builder(&Puluc::default())
///     .sweep("track", 7..=9)
///     .own_policy(Laggard)
///     .first(["laggard"])
///     .second(["careful"])
///     .games(1000)
///     .build()?;
/// for (cell, tally) in experiment.run()? {
///     assert!(tally.wins(Seat::First) < tally.wins(Seat::Second), "{cell}");
/// }
/// # Ok::<(), puluc::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct ExperimentBuilder<G> {
    settings: Settings,
    /// The names given to `sweep`, which are checked at the end with everything else.
    swept: Vec<String>,
    game: PhantomData<G>,
}

impl Experiment {
    /// Reads the text of an experiment file that has one seed and one number of games.
    ///
    /// # Errors
    ///
    /// If a key is unknown, a value is out of range, or the sweep is beyond a limit.
    pub fn from_toml(text: &str) -> Result<Self> {
        Settings::parse(text, "the experiment".as_ref())?.resolve_one()
    }

    /// Starts an experiment whose options are those of `game`, wherever they are not swept.
    pub fn builder<G: Game>(game: &G) -> ExperimentBuilder<G> {
        let variant = game.variant();
        let mut settings = Settings::default().with("game", variant.kind());
        for (spec, value) in variant.changes() {
            settings.give(spec.name, Given::Option(value.clone()));
        }
        ExperimentBuilder { settings, swept: Vec::new(), game: PhantomData }
    }
}

impl<G: Game> ExperimentBuilder<G> {
    /// Plays each of these values of a rule option. The name and the values are spelt as in an experiment file, so a
    /// chance is given in at most three decimals: as text, or as [`Thousandths`](crate::puluc::Thousandths).
    pub fn sweep(mut self, option: &str, values: impl IntoIterator<Item: Display>) -> Self {
        self.swept.push(option.to_owned());
        self.list(option, values)
    }

    /// Plays each of these built-in sets of rules, such as `modern` and `sapper`. An option that is swept, or that
    /// the builder's game does not have at its default, overrides them.
    pub fn presets(self, names: impl IntoIterator<Item: Display>) -> Self {
        self.list("preset", names)
    }

    /// Plays every ordered pair of these policies, each named as on the command line.
    pub fn policies(self, names: impl IntoIterator<Item: Display>) -> Self {
        self.list("policies", names)
    }

    /// Sets the first player's policies apart. The second then plays `expert`, unless it is set too.
    pub fn first(self, names: impl IntoIterator<Item: Display>) -> Self {
        self.list("first", names)
    }

    /// Sets the second player's policies apart. The first then plays `expert`, unless it is set too.
    pub fn second(self, names: impl IntoIterator<Item: Display>) -> Self {
        self.list("second", names)
    }

    /// Makes a policy of your own known under its [`Policy::name`], for [`policies`](Self::policies),
    /// [`first`](Self::first) or [`second`](Self::second) to name.
    pub fn own_policy(mut self, policy: impl Policy<G> + Send + 'static) -> Self {
        self.settings.own_policies.push(OwnPolicy::new(policy));
        self
    }

    /// The games in each cell.
    pub fn games(self, games: u64) -> Self {
        self.give("games", Given::Count(games))
    }

    /// The number that decides every throw.
    pub fn seed(self, seed: Seed) -> Self {
        self.give("seed", Given::Count(seed.0))
    }

    /// A game still going after so many turns is unfinished.
    pub fn max_turns(self, turns: u32) -> Self {
        self.give("max_turns", Given::Count(turns.into()))
    }

    /// Also measures what the games feel like, for [`Tally::measure`](crate::Tally::measure).
    pub fn detail(self) -> Self {
        self.give("detail", Given::On)
    }

    /// Also measures how the win chance moves, for [`Tally::measure`](crate::Tally::measure). That solves each
    /// variant, or trains its expert.
    pub fn drama(self) -> Self {
        self.give("drama", Given::On)
    }

    /// Also keeps each game, for [`Tally::outcomes`](crate::Tally::outcomes).
    pub fn per_game(self) -> Self {
        self.give("per_game", Given::On)
    }

    /// Also works out exact figures, for [`Cell::exact`](crate::Cell::exact).
    pub fn exact(self) -> Self {
        self.give("exact", Given::On)
    }

    fn list(self, key: &str, items: impl IntoIterator<Item: Display>) -> Self {
        self.give(key, Given::Texts(vec![items.into_iter().join(",")]))
    }

    fn give(mut self, key: &str, given: Given) -> Self {
        self.settings.give(key, given);
        self
    }

    /// Checks everything that was set.
    ///
    /// # Errors
    ///
    /// If a name is unknown, a value is out of range, the sweep is beyond a limit, or a policy of your own plays in
    /// neither seat.
    pub fn build(self) -> Result<Experiment> {
        for name in &self.swept {
            option_of(G::Options::KIND, name)?;
        }
        let experiment = self.settings.resolve_one()?;
        for own in &experiment.own_policies {
            if !experiment.players().any(|player| player.method == Method::Own(own.name().to_owned())) {
                let cause = format!("your policy '{}' plays in neither seat", own.name());
                return Err(Error::invalid(cause, "name it in policies(), first() or second()"));
            }
        }
        Ok(experiment)
    }
}

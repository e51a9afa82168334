//! An experiment put together in code.

use std::any::Any;
use std::fmt::{self, Display};
use std::marker::PhantomData;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use itertools::Itertools;

use super::resolve::option_of;
use super::{Experiment, Settings};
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
    /// Starts an experiment whose options are those of `game`, wherever they are not swept.
    pub fn builder<G: Game>(game: &G) -> ExperimentBuilder<G> {
        let variant = game.variant();
        let mut settings = Settings::default().with("game", variant.kind());
        for (spec, value) in variant.changes() {
            settings.set(spec.name, spec.write(value));
        }
        ExperimentBuilder { settings, swept: Vec::new(), game: PhantomData }
    }

    /// The user's policy of this name, which must be one of the experiment's.
    pub(crate) fn own_policy<G: Game>(&self, name: &str) -> &dyn Policy<G> {
        let own = self.own_policies.iter().find(|own| own.name == name);
        let policy = own.and_then(|own| own.policy.downcast_ref::<BoxedPolicy<G>>());
        policy.expect("the builder has checked its name and its game").as_ref()
    }
}

impl<G: Game> ExperimentBuilder<G> {
    /// Plays each of these values of a rule option. The name and the values are spelt as in an experiment file, so a
    /// chance is given in at most three decimals: as text, or as [`Thousandths`](crate::puluc::Thousandths).
    pub fn sweep(mut self, option: &str, values: impl IntoIterator<Item: Display>) -> Self {
        self.swept.push(option.to_owned());
        self.set(option, values.into_iter().join(","))
    }

    /// Plays each of these built-in sets of rules, such as `modern` and `sapper`. An option that is swept, or that
    /// the builder's game does not have at its default, overrides them.
    pub fn presets(self, names: impl IntoIterator<Item: Display>) -> Self {
        self.set("preset", names.into_iter().join(","))
    }

    /// Plays every ordered pair of these policies, each named as on the command line.
    pub fn policies(self, names: impl IntoIterator<Item: Display>) -> Self {
        self.set("policies", names.into_iter().join(","))
    }

    /// Sets the first player's policies apart. The second then plays `expert`, unless it is set too.
    pub fn first(self, names: impl IntoIterator<Item: Display>) -> Self {
        self.set("first", names.into_iter().join(","))
    }

    /// Sets the second player's policies apart. The first then plays `expert`, unless it is set too.
    pub fn second(self, names: impl IntoIterator<Item: Display>) -> Self {
        self.set("second", names.into_iter().join(","))
    }

    /// Makes a policy of your own known under its [`Policy::name`], for [`policies`](Self::policies),
    /// [`first`](Self::first) or [`second`](Self::second) to name.
    pub fn own_policy(mut self, policy: impl Policy<G> + Send + 'static) -> Self {
        let name = policy.name();
        let boxed: BoxedPolicy<G> = Box::new(policy);
        self.settings.own_policies.push(OwnPolicy { name, policy: Arc::new(boxed) });
        self
    }

    /// The games in each cell.
    pub fn games(self, games: u64) -> Self {
        self.set("games", games)
    }

    /// The number that decides every throw.
    pub fn seed(self, seed: Seed) -> Self {
        self.set("seed", seed)
    }

    /// A game still going after so many turns is unfinished.
    pub fn max_turns(self, turns: u32) -> Self {
        self.set("max_turns", turns)
    }

    /// Also measures what the games feel like, for [`Tally::measure`](crate::Tally::measure).
    pub fn detail(self) -> Self {
        self.set("detail", true)
    }

    /// Also measures how the win chance moves, for [`Tally::measure`](crate::Tally::measure). That solves each
    /// variant, or trains its expert.
    pub fn drama(self) -> Self {
        self.set("drama", true)
    }

    /// Also keeps each game, for [`Tally::outcomes`](crate::Tally::outcomes).
    pub fn per_game(self) -> Self {
        self.set("per_game", true)
    }

    /// Also works out exact figures, for [`Cell::exact`](crate::Cell::exact).
    pub fn exact(self) -> Self {
        self.set("exact", true)
    }

    fn set(mut self, key: &str, value: impl Display) -> Self {
        self.settings.set(key, value);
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
            if !experiment.players().any(|player| player.method == Method::Own(own.name.clone())) {
                let cause = format!("your policy '{}' plays in neither seat", own.name);
                return Err(Error::invalid(cause, "name it in policies(), first() or second()"));
            }
        }
        Ok(experiment)
    }
}

type BoxedPolicy<G> = Box<dyn Policy<G> + Send>;

/// A user's policy, for a game that the type does not name.
#[derive(Clone)]
pub struct OwnPolicy {
    name: String,
    /// A [`BoxedPolicy`] of the experiment's game.
    policy: Arc<dyn Any + Send + Sync>,
}

impl OwnPolicy {
    pub fn name(&self) -> &str {
        &self.name
    }
}

// Programs may rely on an experiment being unwind safe, which a trait object is not by itself.
impl UnwindSafe for OwnPolicy {}
impl RefUnwindSafe for OwnPolicy {}

impl fmt::Debug for OwnPolicy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("OwnPolicy").field(&self.name).finish()
    }
}

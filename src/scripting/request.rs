//! The settings that a script gives.

use super::{AnyGame, Function};
use crate::error::{Error, Result};
use crate::experiment::{Experiment, Settings};
use crate::policy::Strategy;

/// The keys of an experiment file, each with its values as they would be typed.
#[derive(Clone, Default)]
pub struct Request(Settings);

impl Request {
    /// Sets one key.
    ///
    /// # Errors
    ///
    /// If the key is unknown, or has no value.
    pub fn set(&mut self, key: &str, values: Vec<String>) -> Result<()> {
        self.0.set_checked(key, values)
    }

    /// Gives a name to a built-in policy.
    pub fn add_player(&mut self, name: &str, spelling: String) {
        self.0.add_player(name, spelling);
    }

    /// Gives a name to a function.
    pub fn add_strategy(&mut self, name: String, function: Function) {
        self.0.add_strategy(Strategy { name, function: Some(function) });
    }

    /// Gives a name to some options.
    ///
    /// # Errors
    ///
    /// If an option has no value.
    pub fn add_preset(&mut self, name: &str, options: Vec<(String, Vec<String>)>) -> Result<()> {
        self.0.add_preset(name, options)
    }

    pub(super) fn experiment(&self) -> Result<Experiment> {
        self.0.resolve_one()
    }

    /// The one variant that the settings describe.
    ///
    /// # Errors
    ///
    /// If a setting is no rule option, cannot be read or has several values.
    pub fn game(&self) -> Result<Box<dyn AnyGame>> {
        let of_rules = || ["game", "preset"].into_iter().chain(Settings::option_keys());
        if let Some(key) = Settings::keys().find(|&key| self.0.has(key) && !of_rules().any(|known| known == key)) {
            return Err(Error::unknown("option", key, of_rules()));
        }
        let experiment = self.experiment()?;
        if let Some(&axis) = experiment.swept().first() {
            let cause = format!("`{}` has several values, and a game has one set of rules", experiment.name(axis));
            return Err(Error::invalid(cause, "give one value; puluc.run takes lists and ranges"));
        }
        Ok(super::game::of_variant(&experiment.cell(0).variant))
    }
}

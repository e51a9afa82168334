//! The names that a user gives to a chart's series, in place of the usual ones.

use std::cell::RefCell;
use std::collections::BTreeSet;

use crate::chart::{Chart, Look};
use crate::error::{Error, Result};
use crate::experiment::{Axis, Experiment};
use crate::text;

#[derive(Default)]
pub struct Labels {
    renamings: Vec<Renaming>,
    /// Every usual name that the chart has asked about.
    asked: RefCell<BTreeSet<String>>,
}

struct Renaming {
    typed: String,
    /// The usual names that it stands for, in lower case.
    usual: Vec<String>,
    /// Whether it names a value or a policy of the run.
    is_of_the_run: bool,
    new: String,
}

impl Labels {
    /// Reads `OLD=NEW`. OLD is a name as a chart shows it, or a value or a policy as a flag spells it.
    pub fn add(&mut self, experiment: &Experiment, renaming: &str) -> Result<()> {
        let Some((old, new)) = renaming.split_once('=') else {
            let fix = "write it like \"8.1=Captors go home\"";
            return Err(Error::invalid(format!("--label '{renaming}' has no '='"), fix));
        };
        let typed = old.trim().to_owned();
        let new = Look::check_line("label", new.trim())?;
        let mut usual = Vec::new();
        // A bare number could be a value of several options, so a number is known only by its name: "9 spaces".
        for axis in experiment.axes() {
            let spelt = if experiment.is_numeric(axis) {
                Vec::new()
            } else {
                experiment.places_meant(axis, &typed).unwrap_or_default()
            };
            for place in 0..experiment.len(axis) {
                let name = usual_name(experiment, axis, place).to_lowercase();
                if spelt.contains(&place) || name == typed.to_lowercase() {
                    usual.push(name);
                }
            }
        }
        let is_of_the_run = !usual.is_empty();
        usual.push(typed.to_lowercase());
        if self.renamings.iter().any(|earlier| earlier.usual.iter().any(|name| usual.contains(name))) {
            return Err(Error::invalid(format!("--label renames '{typed}' twice"), "give it one new name"));
        }
        if self.renamings.iter().any(|earlier| earlier.new == new) {
            return Err(Error::invalid(format!("--label gives two things the name '{new}'"), "give each its own"));
        }
        self.renamings.push(Renaming { typed, usual, is_of_the_run, new });
        Ok(())
    }

    /// The user's name for something, or else the usual one.
    pub fn rename(&self, usual: String) -> String {
        self.asked.borrow_mut().insert(usual.to_lowercase());
        let renaming = self.renamings.iter().find(|renaming| renaming.usual.contains(&usual.to_lowercase()));
        renaming.map_or(usual, |renaming| renaming.new.clone())
    }

    /// Whether a text starts with a name that the user gave.
    pub fn is_the_users(&self, text: &str) -> bool {
        self.renamings.iter().any(|renaming| text.starts_with(&renaming.new))
    }

    /// A text with a capital, unless the user has chosen how it starts.
    pub fn capital(&self, text: &str) -> String {
        if self.is_the_users(text) { text.to_owned() } else { text::capital(text) }
    }

    /// Gives a finished chart the renamings that are of no series, for any of its words. Returns a warning for each that
    /// names something of the run which the chart does not show.
    pub fn finish(&self, chart: &mut Chart) -> Result<Vec<String>> {
        let asked = self.asked.borrow();
        let unused = self.renamings.iter().filter(|renaming| !renaming.usual.iter().any(|name| asked.contains(name)));
        let (of_the_run, of_words): (Vec<&Renaming>, Vec<&Renaming>) =
            unused.partition(|renaming| renaming.is_of_the_run);
        if !of_words.is_empty() {
            let replacements = of_words.iter().map(|renaming| (renaming.typed.clone(), renaming.new.clone()));
            chart.replace_words(replacements.collect())?;
        }
        let warning = |renaming: &&Renaming| {
            format!("this chart does not name '{}', so its --label changes nothing", renaming.typed)
        };
        Ok(of_the_run.iter().map(warning).collect())
    }
}

fn usual_name(experiment: &Experiment, axis: Axis, place: usize) -> String {
    match axis {
        Axis::Policy(seat) => experiment.policies[seat as usize][place].in_words(),
        _ => experiment.label(axis, place),
    }
}

//! The flags for rule options, made from each game's table of them.

use std::collections::BTreeMap;

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use itertools::Itertools;

use crate::context::Context;
use crate::error::{Error, Result};
use crate::experiment::{Experiment, Settings};
use crate::games::{GameKind, Spec, Variant};
use crate::text::{capital, counted};

/// Each option that was given, under its key. With `ALL` false there are flags only for sticks and dice.
pub struct RuleFlags<const ALL: bool = true>(Vec<(&'static str, String)>);

impl<const ALL: bool> RuleFlags<ALL> {
    fn keys() -> impl Iterator<Item = &'static str> {
        let specs = GameKind::ALL.into_iter().flat_map(GameKind::specs);
        let options = specs.filter(|spec| ALL || spec.changes_odds).map(|spec| spec.name).unique();
        ["game", "preset"].into_iter().chain(options)
    }

    /// The settings with these flags laid over them.
    pub fn over(&self, settings: Settings) -> Settings {
        self.0.iter().fold(settings, |settings, (key, text)| settings.with(key, text))
    }

    /// The variant, for a command that takes only one.
    pub fn variant(&self) -> Result<Variant> {
        let experiment = self.over(Settings::default()).resolve_one()?;
        match experiment.swept().first() {
            None => Ok(experiment.cell(0).variant),
            Some(&axis) => {
                let cause = format!(
                    "--{} has several values, and this command takes one set of rules",
                    experiment.name(axis).replace('_', "-")
                );
                Err(Error::invalid(cause, "give one value; 'puluc run' and 'puluc solve' take lists and ranges"))
            }
        }
    }
}

fn help(key: &str) -> String {
    let of_game = |kind: GameKind| {
        let option = kind.option(key)?;
        let spec: &Spec = &kind.specs()[option];
        Some(format!(
            "{}: {}; {} [default: {}]",
            capital(kind.about().name),
            spec.help,
            spec.allowed(),
            spec.write(kind.defaults().get(option))
        ))
    };
    let presets =
        |kind: GameKind| format!("{} for {kind}", kind.about().presets.iter().map(|preset| preset.name).join(" or "));
    match key {
        "game" => format!("{} [default: {}]", GameKind::ALL.iter().join(" or "), GameKind::default()),
        "preset" => format!("A named set of rules: {}", GameKind::ALL.map(presets).join(", ")),
        _ => GameKind::ALL.into_iter().filter_map(of_game).join("\n"),
    }
}

impl<const ALL: bool> Args for RuleFlags<ALL> {
    fn augment_args(command: Command) -> Command {
        command.args(Self::keys().map(|key| {
            let flag = Arg::new(key).long(key.replace('_', "-")).value_name("VALUE").action(ArgAction::Append);
            flag.allow_negative_numbers(true).help(help(key)).help_heading("Rules")
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const ALL: bool> FromArgMatches for RuleFlags<ALL> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self(Self::keys().filter_map(|key| Some((key, matches.get_many::<String>(key)?.join(",")))).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}

/// The flags that choose the policies of a sweep.
#[derive(Args)]
#[command(next_help_heading = "Policies")]
pub struct PolicyFlags {
    /// Play every ordered pair of these: random, runner, hunter, careful, optimal, expectimax:DEPTH,
    /// mcts:PLAYOUTS, or a chain such as capture+score+not-exposed. POLICY@0.1 makes one choice in ten at random
    #[arg(long, value_name = "A,B")]
    policies: Vec<String>,
    /// The first player's policies [default with --second: careful]
    #[arg(long, value_name = "A,B")]
    first: Vec<String>,
    /// The second player's policies [default with --first: careful]
    #[arg(long, value_name = "A,B")]
    second: Vec<String>,
}

impl PolicyFlags {
    pub fn over(&self, settings: Settings) -> Settings {
        let given = [("policies", &self.policies), ("first", &self.first), ("second", &self.second)];
        given
            .into_iter()
            .filter(|(_, names)| !names.is_empty())
            .fold(settings, |settings, (key, names)| settings.with(key, names.join(",")))
    }
}

/// Warns of the variants whose games may never end.
pub fn warn_of_endless_games(experiment: &Experiment, context: &Context) {
    let mut by_reason: BTreeMap<&str, Vec<Variant>> = BTreeMap::new();
    for cell in experiment.first_cell_of_each_variant() {
        if let Some(reason) = cell.variant.why_endless() {
            by_reason.entry(reason).or_default().push(cell.variant);
        }
    }
    for (reason, variants) in by_reason {
        let others = match variants.len() - 1 {
            0 => String::new(),
            others => format!(" and {}", counted(others, "other variant")),
        };
        context.warn(&format!("games may never end in {}{others}: {reason}", variants[0]));
    }
}

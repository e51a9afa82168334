//! The flags that choose rules and policies. Those for rules are made from each game's table of options.

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use itertools::Itertools;

use crate::context::Context;
use crate::error::{Error, Result};
use crate::experiment::Settings;
use crate::games::{GameKind, Handicap, Start, Variant};
use crate::text::capital;

/// The flags for the game, the preset and the rule options.
///
/// With `ALL_OPTIONS` false, only the options that change the odds of the sticks or dice have flags.
pub struct RuleFlags<const ALL_OPTIONS: bool = true> {
    /// Each flag's key in an experiment file, and what was typed. The values of a repeated flag are joined into one list.
    given: Vec<(&'static str, String)>,
}

impl<const ALL_OPTIONS: bool> RuleFlags<ALL_OPTIONS> {
    /// The key of each flag. An option that both games have gets one flag.
    fn keys() -> impl Iterator<Item = &'static str> {
        let specs = GameKind::ALL.into_iter().flat_map(GameKind::specs);
        let options = specs.filter(|spec| ALL_OPTIONS || spec.changes_odds).map(|spec| spec.name).unique();
        ["game", "preset"].into_iter().chain(options)
    }

    /// The settings with these flags laid over them.
    pub fn over(&self, mut settings: Settings) -> Settings {
        for (key, text) in &self.given {
            settings.set(key, text);
        }
        settings
    }

    /// The variant, for a command that takes only one.
    pub fn variant(&self) -> Result<Variant> {
        self.variant_over(Settings::default())
    }

    /// The same with these flags laid over a file's settings.
    pub fn variant_over(&self, settings: Settings) -> Result<Variant> {
        let experiment = self.over(settings).resolve_one()?;
        if let Some(&axis) = experiment.swept().first() {
            let flag = flag_name(experiment.name(axis));
            let cause = format!("--{flag} has several values, and this command takes one set of rules");
            return Err(Error::invalid(
                cause,
                "give one value; 'puluc run', 'solve' and 'train' take lists and ranges",
            ));
        }
        Ok(experiment.cell(0).variant)
    }

    /// The variant, for a command that may be given a position. That position then takes the place of any opening.
    pub fn variant_beside(&self, position: Option<&str>, context: &Context) -> Result<Variant> {
        let variant = self.variant()?;
        if position.is_none() || !variant.has_opening() {
            return Ok(variant);
        }
        context.warn("a handicap or a start changes no rule, so it has no bearing on the position that was given");
        Ok(variant.without_opening())
    }
}

fn flag_name(key: &str) -> String {
    key.replace('_', "-")
}

fn flag(key: &'static str) -> Arg {
    Arg::new(key)
        .long(flag_name(key))
        .value_name("VALUE")
        .action(ArgAction::Append)
        .allow_negative_numbers(true)
        // As in `-2..2` and `- | 3+1`.
        .allow_hyphen_values([Handicap::KEY, Start::KEY].contains(&key))
        .value_parser(|text: &str| {
            if text.starts_with("--") { Err("that is a flag, so the value is missing") } else { Ok(text.to_owned()) }
        })
        .help(help(key))
        .help_heading("Rules")
}

fn help(key: &str) -> String {
    match key {
        "game" => format!("{} [default: {}]", GameKind::ALL.iter().join(" or "), GameKind::default()),
        "preset" => format!("A named set of rules: {}", GameKind::ALL.map(presets_help).join(", ")),
        _ => GameKind::ALL.into_iter().filter_map(|kind| option_help(kind, key)).join("\n"),
    }
}

fn presets_help(kind: GameKind) -> String {
    let names = kind.about().presets.iter().map(|preset| preset.name).join(" or ");
    format!("{names} for {kind}")
}

/// A line on what an option means in one game, if that game has it.
fn option_help(kind: GameKind, key: &str) -> Option<String> {
    let spec = &kind.specs()[kind.option(key)?];
    let game = capital(kind.about().name);
    let default = spec.write(&spec.default);
    Some(format!("{game}: {}; {} [default: {default}]", spec.help, spec.allowed()))
}

impl<const ALL_OPTIONS: bool> Args for RuleFlags<ALL_OPTIONS> {
    fn augment_args(command: Command) -> Command {
        command.args(Self::keys().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const ALL_OPTIONS: bool> FromArgMatches for RuleFlags<ALL_OPTIONS> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut given = Vec::new();
        for key in Self::keys() {
            if let Some(mut values) = matches.get_many::<String>(key) {
                given.push((key, values.join(",")));
            }
        }
        Ok(Self { given })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

/// The flags that choose the policies of a sweep.
#[derive(Args)]
#[command(next_help_heading = "Policies")]
pub struct PolicyFlags {
    /// Play every ordered pair of these: expert, casual, novice, random, runner, hunter, careful, optimal,
    /// expert:DEPTH, expectimax:DEPTH, mcts:PLAYOUTS, or a chain such as capture+score+not-exposed. POLICY@0.1 makes
    /// one choice in ten at random [default: random,expert]
    #[arg(long, value_name = "A,B")]
    policies: Vec<String>,
    /// The first player's policies [default with --second: expert]
    #[arg(long, value_name = "A,B")]
    first: Vec<String>,
    /// The second player's policies [default with --first: expert]
    #[arg(long, value_name = "A,B")]
    second: Vec<String>,
}

impl PolicyFlags {
    /// The settings with these flags laid over them.
    pub fn over(&self, mut settings: Settings) -> Settings {
        for (key, names) in [("policies", &self.policies), ("first", &self.first), ("second", &self.second)] {
            if !names.is_empty() {
                settings = settings.with(key, names.join(","));
            }
        }
        settings
    }
}

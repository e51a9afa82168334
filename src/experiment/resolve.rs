//! From settings to experiments. Every limit of a sweep is checked here, before any work starts.

use itertools::{Itertools, iproduct};

use super::names::check_name;
use super::settings::{Entry, Given, Settings, UserPreset};
use super::{Experiment, Extras, NamedRules};
use crate::chance::Seed;
use crate::error::{Error, Result};
use crate::games::{GameKind, Handicap, Preset, Seat, Start, Value, Variant};
use crate::policy::{Method, Noise, PolicyName, Strategy, UserNames};
use crate::text::{self, LargeCount, grouped};

pub const DEFAULT_MAX_TURNS: u32 = 100_000;
/// Searchers are slow, so a sweep with one plays only so many games a cell unless it is told otherwise.
const DEFAULT_GAMES_WITH_SEARCHER: u64 = 1000;

const MAX_CELLS: usize = 100_000;
pub const MAX_GAMES: u64 = 1_000_000_000_000;
/// Seeds stay below 10^15, so that a spreadsheet keeps every digit.
pub const MAX_SEED: u64 = 999_999_999_999_999;
const LARGEST_MAX_TURNS: u64 = 1_000_000;
/// The most that a user may define. Every pair of presets is compared, so their number is kept small.
const MAX_PRESETS: usize = 50;
/// The most that the seeds and the numbers of games of one file may come to.
const MAX_RUNS: usize = 1000;

impl Settings {
    /// One experiment for each seed and number of games.
    pub fn resolve(&self) -> Result<Vec<Experiment>> {
        let kind = self.read("game", GameKind::parse)?.unwrap_or_default();
        let user_names = self.user_names(kind)?;
        let first = self.policies(kind, Seat::First, &user_names)?;
        let second = self.policies(kind, Seat::Second, &user_names)?;
        let extras = Extras {
            detail: self.switch("detail")?,
            drama: self.switch("drama")?,
            per_game: self.switch("per_game")?,
            exact: self.switch("exact")?,
        };
        let usual_games = usual_games(kind, &[first.as_slice(), &second].concat());
        let max_turns = match self.get("max_turns") {
            Some(&Entry { given: Given::Count(turns), .. }) => {
                Some(text::within("max_turns", turns, 1..=LARGEST_MAX_TURNS)?)
            }
            _ => self.read("max_turns", |text| text::count("max_turns", text, 1..=LARGEST_MAX_TURNS))?,
        };
        let mut template = Experiment {
            kind,
            presets: self.chosen_presets(kind)?,
            options: self.options(kind)?,
            policies: [first, second],
            named_players: user_names.players,
            own_policies: self.own_policies.clone(),
            games: usual_games,
            seed: Seed::default(),
            max_turns: max_turns.map_or(DEFAULT_MAX_TURNS, |turns| turns as u32),
            extras,
        };
        let seeds = self.numbers(&LargeCount { name: "seed", limits: 0..=MAX_SEED }, template.seed.0)?;
        let games = self.numbers(&LargeCount { name: "games", limits: 1..=MAX_GAMES }, template.games)?;
        check_size(&template, seeds.len() * games.len())?;
        self.settle_replaced_options(&mut template)?;
        self.check_openings(&template)?;
        Ok(iproduct!(seeds, games)
            .map(|(seed, games)| Experiment { seed: Seed(seed), games, ..template.clone() })
            .collect())
    }

    /// The experiment, where there can be only one.
    pub fn resolve_one(&self) -> Result<Experiment> {
        let several = |_| Error::invalid("there are several seeds or numbers of games", "give one of each");
        self.resolve()?.into_iter().exactly_one().map_err(several)
    }

    /// For each option of the game, the values that were asked for.
    fn options(&self, kind: GameKind) -> Result<Vec<Vec<Value>>> {
        for entry in Self::option_keys().filter_map(|key| self.get(key)) {
            entry.read(|entry| option_of(kind, &entry.key))?;
        }
        let mut options = Vec::new();
        for spec in kind.specs() {
            options.push(match self.get(spec.name) {
                Some(Entry { given: Given::Option(value), .. }) => vec![value.clone()],
                _ => self.read(spec.name, |text| spec.parse_list(text))?.unwrap_or_default(),
            });
        }
        Ok(options)
    }

    /// Fails if an option was asked for that another replaces. One value is allowed if some variant has a use for it,
    /// as in a comparison of five sticks with a die. A file's values give way to a flag, as they always do.
    fn settle_replaced_options(&self, experiment: &mut Experiment) -> Result<()> {
        for (option, spec) in experiment.kind.specs().iter().enumerate() {
            let (Some(entry), Some(replacement)) = (self.get(spec.name), spec.replaced_by) else { continue };
            let is_replaced_by_flag = self.get(replacement).is_some_and(|other| !other.origin.is_file());
            let is_of_no_use = experiment.is_always_replaced(option);
            if is_of_no_use && is_replaced_by_flag && entry.origin.is_file() {
                experiment.options[option].clear();
            } else if (is_of_no_use || experiment.options[option].len() > 1)
                && let Some(variant) = experiment.variants().find(|variant| variant.is_replaced(option))
            {
                return Err(entry.origin.locate(variant.clash_with_replacement(option)));
            }
        }
        Ok(())
    }

    /// Fails unless play can begin in every variant.
    fn check_openings(&self, experiment: &Experiment) -> Result<()> {
        let used = [Start::KEY, Handicap::KEY].into_iter().find(|key| experiment.uses_option_named(key));
        let Some(key) = used else { return Ok(()) };
        let check_all = || experiment.variants().try_for_each(|variant| variant.check());
        self.get(key).map_or_else(check_all, |entry| entry.read(|_| check_all()))
    }

    /// The policies of one seat.
    fn policies(&self, kind: GameKind, seat: Seat, user_names: &UserNames) -> Result<Vec<PolicyName>> {
        let for_seat = self.get(seat.name());
        let for_both = self.get("policies");
        if let (Some(for_seat), Some(for_both)) = (for_seat, for_both)
            && for_seat.origin.is_file() == for_both.origin.is_file()
        {
            return Err(for_seat.origin.locate(Error::invalid(
                format!("both 'policies' and '{seat}' are given"),
                "'policies' plays every ordered pair; give either that, or 'first' and 'second'",
            )));
        }
        let parse = |list: &str| {
            let names: Result<Vec<PolicyName>> =
                list.split(',').map(|name| PolicyName::parse(kind, name, user_names)).collect();
            let names = names.map_err(|error| decimal_comma(list).unwrap_or(error))?;
            Ok(names.into_iter().unique_by(ToString::to_string).collect())
        };
        match for_seat.or(for_both) {
            Some(entry) => entry.read(|entry| parse(&entry.text())),
            None if self.has(seat.other().name()) => parse("expert"),
            None => parse("random,expert"),
        }
    }

    /// A named policy may use the names of those before it.
    fn user_names(&self, kind: GameKind) -> Result<UserNames> {
        let mut names = UserNames::default();
        for entry in &self.players {
            names.players.push(entry.read(|entry| named_player(kind, entry, &names))?);
        }
        for own in &self.own_policies {
            let name = own.name();
            if name.is_empty() || name != name.trim() || name.contains([',', '@']) || is_taken(kind, name, &names) {
                let fix = "let Policy::name give a name that no other policy has, without commas or '@'";
                return Err(Error::invalid(format!("a policy of your own cannot be called '{name}'"), fix));
            }
            names.own_policies.push(name.to_owned());
        }
        Ok(names)
    }

    fn chosen_presets(&self, kind: GameKind) -> Result<Vec<NamedRules>> {
        let built_in = |preset: &Preset| NamedRules {
            name: preset.name.to_owned(),
            label: preset.label.to_owned(),
            variant: (preset.variant)(),
        };
        let mut known: Vec<NamedRules> = kind.about().presets.iter().map(built_in).collect();
        if let Some(one_too_many) = self.presets.get(MAX_PRESETS) {
            let cause = format!("the file defines {} presets, and the limit is {MAX_PRESETS}", self.presets.len());
            return Err(one_too_many.origin.locate(Error::too_large(cause, "split the file")));
        }
        for UserPreset { name, origin, options } in &self.presets {
            check_name(name, find_preset(&known, name).is_ok()).map_err(|error| origin.locate(error))?;
            let variant = variant_of_preset(kind, &known, options)?;
            known.push(NamedRules { name: name.clone(), label: format!("the {name} rules"), variant });
        }
        let find_all = |list: &str| list.split(',').map(|name| find_preset(&known, name)).collect();
        let chosen: Vec<&NamedRules> = self.read("preset", find_all)?.unwrap_or_else(|| vec![&known[0]]);
        Ok(chosen.into_iter().unique_by(|preset| &preset.name).cloned().collect())
    }

    /// The numbers that a key lists, without repeats.
    fn numbers(&self, quantity: &LargeCount, otherwise: u64) -> Result<Vec<u64>> {
        let Some(entry) = self.get(quantity.name) else { return Ok(vec![otherwise]) };
        if let Given::Count(number) = entry.given {
            return Ok(vec![text::within(quantity.name, number, quantity.limits.clone())?]);
        }
        entry.read(|entry| {
            let lists: Vec<_> = entry.texts().iter().map(|value| quantity.numbers_in_list(value)).try_collect()?;
            let numbers: Vec<u64> = lists.into_iter().flatten().take(MAX_RUNS + 1).collect();
            if numbers.len() > MAX_RUNS {
                return Err(too_many_runs());
            }
            Ok(numbers.into_iter().unique().collect())
        })
    }
}

/// The games a cell, unless the user says otherwise. Slower players get fewer.
fn usual_games(kind: GameKind, players: &[PolicyName]) -> u64 {
    if players.iter().any(PolicyName::searches) {
        DEFAULT_GAMES_WITH_SEARCHER
    } else if players.iter().any(|name| name.needs_expert() || name.as_strategy().is_some()) {
        kind.about().default_games / 10
    } else {
        kind.about().default_games
    }
}

/// Fails if so many runs like `template` are beyond a limit.
fn check_size(template: &Experiment, runs: usize) -> Result<()> {
    if runs > MAX_RUNS {
        return Err(too_many_runs());
    }
    let cells = template.cell_count().saturating_mul(runs);
    if cells > MAX_CELLS {
        return Err(Error::too_large(
            format!("the sweep has {} cells, and the limit is {}", grouped(cells as u64), grouped(MAX_CELLS as u64)),
            "give fewer values, take a range in steps (5..25:5), or split it into several runs",
        ));
    }
    Ok(())
}

fn too_many_runs() -> Error {
    let cause = format!("the seeds and numbers of games come to more than the limit of {MAX_RUNS} runs");
    Error::too_large(cause, "give fewer of them")
}

/// The place of an option among a game's.
pub(super) fn option_of(kind: GameKind, key: &str) -> Result<usize> {
    if let Some(option) = kind.option(key) {
        return Ok(option);
    }
    let mut names = kind.specs().iter().map(|spec| spec.name);
    Err(match GameKind::ALL.into_iter().find(|other| other.option(key).is_some()) {
        Some(other) => Error::invalid(
            format!("{} has no option '{key}'", kind.about().title),
            format!("it belongs to `game = {other}`; the options of {kind} are {}", names.join(", ")),
        ),
        None => Error::unknown("option", key, names),
    })
}

/// Whether a name already stands for a policy, or begins the name of a searcher.
fn is_taken(kind: GameKind, name: &str, names: &UserNames) -> bool {
    if PolicyName::gives_way(name) {
        return names.has(name);
    }
    PolicyName::parse(kind, name, names).is_ok() || ["mcts", "expectimax"].contains(&name)
}

/// An entry under `[players]`.
fn named_player(kind: GameKind, entry: &Entry, names: &UserNames) -> Result<PolicyName> {
    check_name(&entry.key, is_taken(kind, &entry.key, names))?;
    let text = entry.texts().join("+");
    let strategy = match (&entry.given, text.strip_prefix(Strategy::PREFIX)) {
        (Given::Strategy(strategy), _) => Some(strategy.clone()),
        (_, Some(name)) if name.to_lowercase() == entry.key => Some(Strategy { name: name.to_owned(), function: None }),
        _ => None,
    };
    if let Some(strategy) = strategy {
        return Ok(PolicyName::of(Method::Strategy(strategy), Noise::NONE));
    }
    let policy = PolicyName::parse(kind, &text, names).map_err(|error| decimal_comma(&text).unwrap_or(error))?;
    Ok(policy.called(&entry.key))
}

fn find_preset<'a>(known: &'a [NamedRules], name: &str) -> Result<&'a NamedRules> {
    let found = known.iter().find(|preset| preset.name == name.trim().to_lowercase());
    found.ok_or_else(|| Error::unknown("preset", name, known.iter().map(|preset| &preset.name)))
}

/// A user's preset: one value for some options, on top of the preset that it names or of the defaults.
fn variant_of_preset(kind: GameKind, known: &[NamedRules], entries: &[Entry]) -> Result<Variant> {
    let mut variant = match entries.iter().find(|entry| entry.key == "preset") {
        Some(base) => base.read(|base| find_preset(known, &base.text()))?.variant.clone(),
        None => kind.defaults(),
    };
    let own_entries = || entries.iter().filter(|entry| entry.key != "preset");
    for entry in own_entries() {
        entry.read(|entry| {
            let option = option_of(kind, &entry.key)?;
            let Ok(value) = kind.specs()[option].parse_list(&entry.text())?.into_iter().exactly_one() else {
                let fix = "give one here, and sweep it at the top of the file";
                return Err(Error::invalid(format!("a preset gives '{}' several values", entry.key), fix));
            };
            variant.set(option, value);
            Ok(())
        })?;
    }
    for entry in own_entries() {
        let option = option_of(kind, &entry.key)?;
        if variant.is_replaced(option) {
            return Err(entry.origin.locate(variant.clash_with_replacement(option)));
        }
    }
    Ok(variant.tidied())
}

/// The error for `careful@0,1`.
fn decimal_comma(text: &str) -> Option<Error> {
    let (_, after) =
        text.split_once("@0,").filter(|(_, after)| after.starts_with(|next: char| next.is_ascii_digit()))?;
    let fix = format!("did you mean @0.{}? Decimals take a point; commas separate policies", after.split(',').next()?);
    Some(Error::invalid(format!("'{text}' has a comma in its noise"), fix))
}

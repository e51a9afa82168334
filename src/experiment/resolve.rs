//! From settings to experiments. Every limit of a sweep is checked here, before any work starts.

use itertools::{Itertools, iproduct};

use super::settings::{Entry, Settings};
use super::{Experiment, Extras, NamedRules};
use crate::chance::Seed;
use crate::engine::MAX_TURNS;
use crate::error::{Error, Result};
use crate::games::{GameKind, Preset, Seat, Value, Variant};
use crate::policy::{Method, PolicyName, UserChains};
use crate::text;
use crate::text::{LargeCount, grouped};

const MAX_CELLS: usize = 100_000;
pub const MAX_GAMES: u64 = 1_000_000_000_000;
/// Seeds stay below 10^15, so that a spreadsheet keeps every digit.
pub const MAX_SEED: u64 = 999_999_999_999_999;
const LARGEST_MAX_TURNS: u64 = 1_000_000;
/// Every pair of presets is compared, so their number is kept small.
const MAX_PRESETS: usize = 50;
/// The most that the seeds and the numbers of games of one file may come to.
const MAX_RUNS: usize = 1000;

impl Settings {
    /// One experiment for each seed and number of games.
    pub fn resolve(&self) -> Result<Vec<Experiment>> {
        let kind = self.read("game", GameKind::parse)?.unwrap_or_default();
        let chains = self.user_chains(kind)?;
        let policies = [self.policies(kind, Seat::First, &chains)?, self.policies(kind, Seat::Second, &chains)?];
        let searches = policies.iter().flatten().any(PolicyName::searches);
        let max_turns = self.read("max_turns", |text| text::count("max_turns", text, 1..=LARGEST_MAX_TURNS))?;
        let experiment = Experiment {
            kind,
            presets: self.chosen_presets(kind)?,
            options: self.options(kind)?,
            policies,
            chains,
            games: if searches { 1000 } else { kind.about().default_games },
            seed: Seed::default(),
            max_turns: max_turns.map_or(MAX_TURNS, |turns| turns as u32),
            extras: Extras {
                detail: self.switch("detail")?,
                per_game: self.switch("per_game")?,
                exact: self.switch("exact")?,
            },
        };
        let seeds = self.numbers(&LargeCount { name: "seed", limits: 0..=MAX_SEED }, experiment.seed.0)?;
        let games = self.numbers(&LargeCount { name: "games", limits: 1..=MAX_GAMES }, experiment.games)?;
        let runs = seeds.len() * games.len();
        if runs > MAX_RUNS {
            return Err(too_many_runs());
        }
        let cells = experiment.cell_count().saturating_mul(runs);
        if cells > MAX_CELLS {
            let cause = format!(
                "the sweep has {} cells, and the limit is {}",
                grouped(cells as u64),
                grouped(MAX_CELLS as u64)
            );
            return Err(Error::too_large(
                cause,
                "give fewer values, take a range in steps (5..25:5), or split it into several runs",
            ));
        }
        Ok(iproduct!(seeds, games)
            .map(|(seed, games)| Experiment { seed: Seed(seed), games, ..experiment.clone() })
            .collect())
    }

    /// The experiment, where there can be only one.
    pub fn resolve_one(&self) -> Result<Experiment> {
        let several = |_| Error::invalid("there are several seeds or numbers of games", "give one of each");
        self.resolve()?.into_iter().exactly_one().map_err(several)
    }

    fn options(&self, kind: GameKind) -> Result<Vec<Vec<Value>>> {
        for entry in Self::option_keys().filter_map(|key| self.get(key)) {
            entry.read(|entry| option_of(kind, &entry.key))?;
        }
        kind.specs()
            .iter()
            .map(|spec| Ok(self.read(spec.name, |text| spec.parse_list(text))?.unwrap_or_default()))
            .collect()
    }

    fn policies(&self, kind: GameKind, seat: Seat, chains: &UserChains) -> Result<Vec<PolicyName>> {
        let (own, both) = (self.get(&seat.to_string()), self.get("policies"));
        if let (Some(own), Some(both)) = (own, both)
            && own.origin.is_some() == both.origin.is_some()
        {
            let fix = "'policies' plays every ordered pair; give either that, or 'first' and 'second'";
            return own.read(|_| Err(Error::invalid(format!("both 'policies' and '{seat}' are given"), fix)));
        }
        let parse = |text: &str| {
            let names: Vec<PolicyName> =
                text.split(',').map(|name| PolicyName::parse(kind, name, chains)).try_collect()?;
            Ok(names.into_iter().unique_by(ToString::to_string).collect())
        };
        match own.or(both) {
            Some(entry) => {
                entry.read(|entry| parse(&entry.text()).map_err(|error| decimal_comma(&entry.text()).unwrap_or(error)))
            }
            None if self.has(&seat.other().to_string()) => parse("careful"),
            None => parse("random,careful"),
        }
    }

    fn user_chains(&self, kind: GameKind) -> Result<UserChains> {
        let mut chains = UserChains::new();
        for entry in &self.chains {
            let spelling = entry.read(|entry| {
                check_name(
                    &entry.key,
                    PolicyName::parse(kind, &entry.key, &chains).is_ok()
                        || ["mcts", "expectimax"].contains(&&*entry.key),
                )?;
                match PolicyName::parse(kind, &entry.items.join("+"), &chains)? {
                    PolicyName { method: Method::Chain(spelling), noise, .. } if noise.threshold().is_none() => {
                        Ok(spelling)
                    }
                    _ => Err(Error::invalid(
                        format!("'{}' is not a plain chain of words", entry.key),
                        format!("name only the words here, and add noise where the name is used: {}@0.1", entry.key),
                    )),
                }
            })?;
            chains.push((entry.key.clone(), spelling));
        }
        Ok(chains)
    }

    fn chosen_presets(&self, kind: GameKind) -> Result<Vec<NamedRules>> {
        let built_in = |preset: &Preset| NamedRules {
            name: preset.name.to_owned(),
            label: preset.label.to_owned(),
            variant: (preset.variant)(),
        };
        let mut known: Vec<NamedRules> = kind.about().presets.iter().map(built_in).collect();
        for (name, entries) in &self.presets {
            if known.len() >= MAX_PRESETS {
                return name.read(|_| {
                    Err(Error::too_large(
                        format!("there are more than the limit of {MAX_PRESETS} presets"),
                        "split the file",
                    ))
                });
            }
            name.read(|name| check_name(&name.key, find_preset(&known, &name.key).is_ok()))?;
            let variant = house_rules(kind, &known, entries)?;
            known.push(NamedRules { name: name.key.clone(), label: format!("the {} rules", name.key), variant });
        }
        let chosen = self
            .read("preset", |text| text.split(',').map(|name| find_preset(&known, name)).collect::<Result<Vec<_>>>())?;
        Ok(chosen.unwrap_or_else(|| vec![&known[0]]).into_iter().unique_by(|preset| &preset.name).cloned().collect())
    }

    /// The numbers that a key lists, without repeats.
    fn numbers(&self, quantity: &LargeCount, otherwise: u64) -> Result<Vec<u64>> {
        let Some(entry) = self.get(quantity.name) else { return Ok(vec![otherwise]) };
        entry.read(|entry| {
            let lists: Vec<_> = entry.items.iter().map(|item| quantity.numbers_in_list(item)).try_collect()?;
            let numbers: Vec<u64> = lists.into_iter().flatten().take(MAX_RUNS + 1).collect();
            if numbers.len() > MAX_RUNS {
                return Err(too_many_runs());
            }
            Ok(numbers.into_iter().unique().collect())
        })
    }
}

fn too_many_runs() -> Error {
    Error::too_large(
        format!("the seeds and numbers of games come to more than the limit of {MAX_RUNS} runs"),
        "give fewer of them",
    )
}

fn option_of(kind: GameKind, key: &str) -> Result<usize> {
    let names = || kind.specs().iter().map(|spec| spec.name);
    kind.option(key).ok_or_else(|| match GameKind::ALL.into_iter().find(|other| other.option(key).is_some()) {
        Some(other) => Error::invalid(
            format!("{} has no option '{key}'", kind.about().title),
            format!("it belongs to --game {other}; the options of {kind} are {}", names().join(", ")),
        ),
        None => Error::unknown("option", key, names()),
    })
}

fn find_preset<'a>(known: &'a [NamedRules], name: &str) -> Result<&'a NamedRules> {
    let found = known.iter().find(|preset| preset.name == name.trim().to_lowercase());
    found.ok_or_else(|| Error::unknown("preset", name, known.iter().map(|preset| &preset.name)))
}

/// A user's preset: one value for some options, on top of the preset that it names or of the defaults.
fn house_rules(kind: GameKind, known: &[NamedRules], entries: &[Entry]) -> Result<Variant> {
    let (bases, options): (Vec<&Entry>, Vec<&Entry>) = entries.iter().partition(|entry| entry.key == "preset");
    let base = bases.first().map(|entry| entry.read(|entry| find_preset(known, &entry.text()))).transpose()?;
    let mut variant = base.map_or_else(|| kind.defaults(), |preset| preset.variant.clone());
    for entry in options {
        entry.read(|entry| {
            let option = option_of(kind, &entry.key)?;
            let several = |_| {
                Error::invalid(
                    format!("a preset gives '{}' several values", entry.key),
                    "give one here, and sweep it at the top of the file",
                )
            };
            variant.set(
                option,
                kind.specs()[option].parse_list(&entry.text())?.into_iter().exactly_one().map_err(several)?,
            );
            Ok(())
        })?;
    }
    Ok(variant)
}

/// A user's name goes into CSV files, where it must stay text.
fn check_name(name: &str, taken: bool) -> Result<()> {
    const MONTHS: [&str; 12] = [
        "january",
        "february",
        "march",
        "april",
        "may",
        "june",
        "july",
        "august",
        "september",
        "october",
        "november",
        "december",
    ];
    let letters = name.trim_end_matches(|last: char| !last.is_alphabetic());
    let like_a_date = letters != name && letters.len() >= 3 && MONTHS.iter().any(|month| month.starts_with(letters));
    let plain = name.starts_with(char::is_alphabetic)
        && name.chars().all(|each| each.is_alphanumeric() || "-_' ’".contains(each));
    let fault = match () {
        () if taken => "is taken already",
        () if !plain || name.chars().count() > 40 => {
            "must start with a letter, and have up to 40 letters, digits, spaces, hyphens or apostrophes"
        }
        () if like_a_date || ["true", "false"].contains(&name) => "would not stay text in a spreadsheet",
        () => return Ok(()),
    };
    Err(Error::invalid(format!("the name '{name}' {fault}"), "choose another name"))
}

/// The error for `careful@0,1`.
fn decimal_comma(text: &str) -> Option<Error> {
    let (_, after) =
        text.split_once("@0,").filter(|(_, after)| after.starts_with(|next: char| next.is_ascii_digit()))?;
    let fix = format!("did you mean @0.{}? Decimals take a point; commas separate policies", after.split(',').next()?);
    Some(Error::invalid(format!("'{text}' has a comma in its noise"), fix))
}

//! `puluc odds`.

use std::path::PathBuf;

use clap::Args;
use itertools::Itertools;

use super::flags::{Machine, Printing, Seeding, Styling};
use super::output::Output;
use super::rule_flags::RuleFlags;
use crate::error::{Error, Result};
use crate::experiment::MAX_GAMES;
use crate::games::puluc::Puluc;
use crate::games::{GameKind, Variant, with_game};
use crate::progress::Progress;
use crate::report::{gallery, write_charts};
use crate::run::folder;
use crate::stats::Unit;
use crate::study::{Observed, Odds};
use crate::tables::{Format, Sheet};
use crate::text::grouped;
use crate::{tables, text};

const TABLE: &str = "odds.csv";

const EXAMPLES: &str = "\
Examples:
  puluc odds
  puluc odds --sticks 5 --face-up 0.6 --trials 1M --out odds
  puluc odds --game buffa --trials 1M
  puluc odds --counts 26,37,24,7,6";

/// Show the exact odds of the throws beside simulated ones, or test real throws
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct OddsCommand {
    /// Throws to simulate
    #[arg(long, value_name = "N", default_value = "10M", allow_negative_numbers = true)]
    trials: String,
    /// A file of real throws: one a line, or a table of throw and count
    #[arg(long, value_name = "FILE", conflicts_with_all = ["trials", "counts"])]
    observed: Option<PathBuf>,
    /// How often each throw came up, from the lowest, such as 26,37,24,7,6
    #[arg(long, value_name = "LIST", conflicts_with = "trials", allow_hyphen_values = true)]
    counts: Option<String>,
    /// Write odds.csv and a chart to this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    seeding: Seeding,
    #[command(flatten)]
    printing: Printing,
    #[command(flatten)]
    rules: RuleFlags<false>,
    #[command(flatten)]
    styling: Styling,
    #[command(flatten)]
    machine: Machine,
}

/// Tables of throws, and what there is to say about them.
struct Findings {
    tables: Vec<Odds>,
    source: &'static str,
    sentences: Vec<String>,
    footer: String,
}

impl OddsCommand {
    pub fn execute(&self, out: &mut Output) -> Result<()> {
        let (variant, look, progress) = (self.rules.variant()?, self.styling.look()?, self.machine.start()?);
        let Findings { tables, source, sentences, footer } = match self.real_throws(&variant)? {
            Some(observed) => self.test(&observed, &variant, &progress)?,
            None => self.simulate(&variant, &progress)?,
        };
        let chance = variant.settings().filter(|(spec, _)| spec.changes_odds);
        let rules =
            format!("{}, {}", variant.kind().about().title, chance.map(|(spec, value)| spec.label(value)).join(", "));
        if let Some(folder) = &self.out {
            folder::write_file(&folder.join(TABLE), |file| tables::odds(&tables).write(Format::Csv, file))?;
            let chart = |odds: &Odds| {
                gallery::of_odds(odds, source, rules.clone(), format!("{footer} Test of fit: {}.", odds.fit()))
            };
            write_charts(&tables.iter().map(chart).collect_vec(), &look, folder)?;
            progress.note(&format!("The table and the chart are in {}.", folder.display()));
        }
        if self.printing.format != Format::Table {
            sentences.iter().for_each(|sentence| progress.note(sentence));
            return out.sheet(tables::odds(&tables), self.printing.format);
        }
        out.line(format!("{rules}\n"))?;
        tables
            .iter()
            .try_for_each(|odds| out.sheet(readable(odds, source), Format::Table).and_then(|()| out.line("")))?;
        sentences.iter().try_for_each(|sentence| out.paragraph("", sentence))
    }

    fn real_throws(&self, variant: &Variant) -> Result<Option<Observed>> {
        let sticks = || match variant.kind() {
            GameKind::Puluc => Ok(variant.game::<Puluc>().sticks()),
            _ => Err(Error::invalid("--observed and --counts test sticks, and this game has none", "leave out --game")),
        };
        let from_file = self.observed.as_ref().map(|path| Observed::from_file(sticks()?, path));
        from_file.or_else(|| self.counts.as_ref().map(|list| Observed::from_counts(sticks()?, list))).transpose()
    }

    fn test(&self, observed: &Observed, variant: &Variant, progress: &Progress) -> Result<Findings> {
        if self.observed.iter().zip(&self.out).any(|(file, folder)| folder::is_same(file, &folder.join(TABLE))) {
            return Err(Error::invalid(
                format!("the {TABLE} in --out would replace the file of throws"),
                "choose another --out",
            ));
        }
        self.out.as_deref().map_or(Ok(()), folder::make_folder)?;
        observed.notes.iter().for_each(|note| progress.warn_gently(note));
        let mut verdict = observed.verdict();
        let flags = variant.clone().with("face_up", "0.5")?.flags();
        verdict.sentences.push(format!("To play with such sticks: puluc run{flags} --face-up {}", verdict.setting));
        let footer = format!("{}.", text::counted(observed.odds().total(), "real throw"));
        Ok(Findings { tables: vec![observed.odds()], source: "observed", sentences: verdict.sentences, footer })
    }

    fn simulate(&self, variant: &Variant, progress: &Progress) -> Result<Findings> {
        let (trials, seed) = (text::count("trials", &self.trials, 1..=MAX_GAMES)?, self.seeding.seed()?);
        self.out.as_deref().map_or(Ok(()), folder::make_folder)?;
        let tables = with_game!(variant, |game| Odds::simulate(&game, trials, seed, progress))?;
        let (sentences, footer) =
            (tables.iter().map(Odds::verdict).collect(), format!("{}, seed {seed}.", text::counted(trials, "throw")));
        Ok(Findings { tables, source: "simulated", sentences, footer })
    }
}

fn readable<'a>(odds: &'a Odds, source: &str) -> Sheet<'a> {
    let rows = odds.rows.iter().map(|&(value, exact, times)| {
        let share = odds.share(times).map(|share| share.text(Unit::Percent, "")).unwrap_or_default();
        let z = odds.z(exact, times).map(|z| Unit::Plain.write(z, 2)).unwrap_or_default();
        vec![value.to_string(), exact.to_string(), Unit::Percent.write(exact.to_f64(), 3), grouped(times), share, z]
    });
    Sheet::worded([odds.subject.noun(), "exact odds", "expected", "times", &format!("{source} share (95%)"), "z"], rows)
}

//! The flags that say how many games `run` and `design` play, and which.

use clap::Args;

use crate::error::{Error, Result};
use crate::experiment::Settings;
use crate::stats::games_for_margin;
use crate::text::Thousandths;

#[derive(Args)]
pub struct Sampling {
    /// Games a cell, such as 500k or 1e6 [default: 1M for Puluc, 100k for Buffa, a tenth of that with the expert, 1k
    /// with a searcher]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    games: Option<String>,
    /// In place of --games: play enough to put every win rate within so many percentage points, such as 0.5
    #[arg(long, value_name = "POINTS", allow_negative_numbers = true, conflicts_with = "games")]
    precision: Option<String>,
    /// The number that decides every throw [default: 1]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<String>,
}

impl Sampling {
    /// The settings with these flags laid over them.
    pub fn over(&self, mut settings: Settings) -> Result<Settings> {
        for (key, value) in [("games", &self.games), ("seed", &self.seed)] {
            if let Some(value) = value {
                settings.set(key, value);
            }
        }
        if let Some(points) = &self.precision {
            settings.set("games", games_for_precision(points)?);
        }
        Ok(settings)
    }
}

/// The games a cell that `--precision` stands for.
fn games_for_precision(text: &str) -> Result<u64> {
    const FINEST: Thousandths = Thousandths(1);
    const COARSEST: Thousandths = Thousandths(50_000);
    let points = Thousandths::parse(text.trim().trim_end_matches('%'));
    let Some(points) = points.filter(|points| (FINEST..=COARSEST).contains(points)) else {
        let fix =
            format!("give percentage points from {FINEST} to {COARSEST}, such as 0.5, with at most three decimals");
        return Err(Error::invalid(format!("precision '{text}' cannot be used"), fix));
    };
    Ok(games_for_margin(points.to_f64() / 100.0))
}

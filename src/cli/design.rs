//! `puluc design`.

use std::path::PathBuf;

use clap::Args;
use itertools::Itertools;
use xxhash_rust::xxh3::xxh3_64;

use super::flags::{Printing, Solving, Styling};
use super::output::Output;
use super::rule_flags::RuleFlags;
use super::run::settings_of_file;
use super::sampling::Sampling;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::experiment::warnings::warn_about;
use crate::experiment::{Settings, writing};
use crate::report::answers::design::DesignReport;
use crate::run::{Answer, OutputFolder, folder_in_results};
use crate::study::design::{Brief, Pace};
use crate::tables;

const HELP_ON_GAMES: &str = "Games a seating for each finalist [default: as for 'puluc run']";

const EXAMPLES: &str = "\
The rule flags give the variants to search, as lists and ranges. These figures can be wished for:
  minutes, minutes_p90  the mean length of a game, and that of a long one, at so many --seconds a throw
  turns                 the mean length in turns, both players counted
  first                 the games won by whoever goes first, in percent
  upset                 the games won by the second-named player, in percent
  choice                the throws that offer a choice, in percent
  favourite_changes, decided_share, and the other measures of 'puluc run --drama'

Examples:
  puluc design --track 5..15 --pieces 3..6 --rule 8,8.1 --want minutes=9..11 --want first=48..52
  puluc design --players expert,novice --handicap 0..3 --want upset=40..60";

/// Find the rules that give the game you want
#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("games", |games| games.help(HELP_ON_GAMES)))]
pub struct DesignCommand {
    /// An experiment file with the rules to search. A flag beats the file
    #[arg(value_name = "EXPERIMENT.toml")]
    file: Option<PathBuf>,
    /// A range for a figure, such as minutes=9..11 or upset=30.. with an open end. It may be given several times
    #[arg(long = "want", value_name = "FIGURE=LOW..HIGH", required = true)]
    wishes: Vec<String>,
    /// The two players, who take turns to go first. The first-named gives any handicap
    #[arg(long, value_name = "A,B", default_value = "casual,casual")]
    players: String,
    /// The time that you assume for a throw and its move [default: 10 for Puluc, 20 for Buffa]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seconds: Option<String>,
    #[command(flatten)]
    sampling: Sampling,
    /// The folder for design.csv and the chart [default: results/design-...]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Write no chart
    #[arg(long)]
    no_charts: bool,
    #[command(flatten)]
    printing: Printing,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    styling: Styling,
    #[command(flatten)]
    solving: Solving,
}

impl DesignCommand {
    pub fn execute(&self, context: Context, out: &mut Output) -> Result<()> {
        let of_file = settings_of_file(self.file.as_deref())?;
        let file_has_policies = ["policies", "first", "second"].iter().any(|key| of_file.has(key));
        let space = self.over(of_file)?.resolve_one()?;
        let pace = self.seconds.as_deref().map_or(Ok(Pace::usual(space.kind)), Pace::parse)?;
        let brief = Brief::new(space, &self.wishes, pace)?;
        let look = self.styling.look()?;
        let context = &self.solving.start(context)?;
        if file_has_policies {
            context.warn(&format!("the file's policies are not used: the --players are {}", self.players));
        }
        warn_about(&brief.space, context);
        let folder = OutputFolder::prepare(&self.out.clone().unwrap_or_else(|| usual_folder(&brief)))?;

        let candidates = brief.search(context)?;

        let report = DesignReport { brief: &brief, candidates: &candidates };
        folder.write(Answer::Design, &report.documents((!self.no_charts).then_some(&look), context)?, context)?;
        out.answer(self.printing.format, || report.printout(), tables::answers::candidates(&brief, &candidates))?;
        out.flush()?;
        context.note(&format!("\nThe results are in {}.", folder.path.display()));
        Ok(())
    }

    /// The settings with the flags laid over them.
    fn over(&self, settings: Settings) -> Result<Settings> {
        let [first, second] = match self.players.split(',').collect_vec()[..] {
            [both] => [both, both],
            [first, second] => [first, second],
            _ => {
                let cause = format!("--players '{}' names more than two", self.players);
                return Err(Error::invalid(
                    cause,
                    "give two, as in expert,novice; noise takes a point, as in careful@0.1",
                ));
            }
        };
        self.sampling.over(self.rules.over(settings).with("first", first).with("second", second))
    }
}

fn usual_folder(brief: &Brief) -> PathBuf {
    let question =
        format!("{};{};{}", writing::to_toml(&brief.space), brief.wishes.iter().format(";"), brief.pace.seconds);
    folder_in_results("design", xxh3_64(question.as_bytes()))
}

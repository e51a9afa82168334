//! `puluc review`.

use std::path::{Path, PathBuf};

use clap::Args;

use super::flags::{Printing, Solving, Styling};
use super::output::Output;
use super::rule_flags::RuleFlags;
use crate::chart::{Diagram, Look};
use crate::context::Context;
use crate::document::PAGE_EXTENSIONS;
use crate::error::Result;
use crate::games::{Game, State, with_game};
use crate::input::record::Record;
use crate::policy::Evaluators;
use crate::report::answers::review::ReviewReport;
use crate::review::Review;
use crate::run::OutputFile;
use crate::tables;
use crate::text;

const MAX_FILE_BYTES: u64 = 10_000_000;

const EXAMPLES: &str = "\
Write a throw a line, and where there was a choice, the space that the piece left. Settings are optional:

  rule = 8.1
  first = Ana
  second = Ben
  2
  4
  3 from 2
  1 city

In Buffa a line is like '126 10-13 hand-6'. With 'numbering = fixed', both players count from the first one's end.

Examples:
  puluc review game.txt
  puluc review game.txt --out review.html";

/// Review a game that was played: who was lucky, who played better, and where it turned
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct ReviewCommand {
    /// The game as you noted it, or as 'puluc replay --format csv' prints it. A rule flag beats the file
    file: PathBuf,
    /// Write a page with the win-chance curve and the costly mistakes. A folder gets review.html
    #[arg(long, value_name = "FILE.html")]
    out: Option<PathBuf>,
    #[command(flatten)]
    printing: Printing,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    styling: Styling,
    #[command(flatten)]
    solving: Solving,
}

impl ReviewCommand {
    pub fn execute(&self, context: Context, out: &mut Output) -> Result<()> {
        let mut record = Record::parse(&text::read_file(&self.file, MAX_FILE_BYTES)?, &self.file)?;
        let variant = record.variant(|settings| self.rules.variant_over(settings))?;
        record.doubts_about(&variant).for_each(|doubt| context.warn(&doubt));
        with_game!(&variant, |game| self.review(&game, record, context, out))
    }

    fn review<G: Game>(&self, game: &G, mut record: Record, context: Context, out: &mut Output) -> Result<()> {
        let names = record.player_names();
        let transcript =
            record.transcript(game, |state: &State<G>| Diagram::new(game, state, names.clone()).to_string())?;
        let look = self.styling.look()?;
        let title = Look::checked_line("title", look.title.as_deref().or(record.title.as_deref()))?;
        let context = &self.solving.start(context)?;
        let path_of_page = self.out.as_deref().map(path_of_page);
        let page = path_of_page.as_ref().map(|path| OutputFile::prepare(path, &PAGE_EXTENSIONS)).transpose()?;

        let evaluator = Evaluators::new(context).best(game)?;
        let review = Review::of(game, &transcript, record.numbering, &evaluator);

        let are_named = record.names.each_ref().map(Option::is_some);
        let report = ReviewReport { review: &review, names: &names, are_named, title: title.as_deref() };
        if let Some((page, path)) = page.zip(path_of_page) {
            page.write(report.page(&look), context)?;
            context.note(&format!("The page is {}.", path.display()));
        }
        out.answer(self.printing.format, || report.printout(), tables::answers::review(&review))
    }
}

fn path_of_page(out: &Path) -> PathBuf {
    if out.is_dir() || out.extension().is_none() { out.join("review.html") } else { out.to_owned() }
}

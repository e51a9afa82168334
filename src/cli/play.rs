//! `puluc play`.

use std::path::PathBuf;

use clap::Args;
use itertools::Itertools;

use super::flags::Solving;
use super::output::Output;
use super::rule_flags::RuleFlags;
use super::run::settings_of_file;
use crate::chart::Look;
use crate::context::Context;
use crate::document::PAGE_EXTENSIONS;
use crate::error::{Error, Result};
use crate::experiment::warnings::warn_about;
use crate::games::GameKind;
use crate::pages::play;
use crate::policy::Experts;
use crate::policy::expert::expert_key;
use crate::run::OutputFile;
use crate::text;

const MAX_VARIANTS: usize = 8;
const MAX_PAGE_BYTES: usize = 1_500_000;

const EXAMPLES: &str = "\
The page works from a file, offline, and in an iframe. Given several sets of rules, it lets the reader choose.

Examples:
  puluc play --out play.html
  puluc play --rule 8,8.1 --title \"Try both rules\" --out rules.html";

/// Write a page on which to play, against the computer or a friend
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct PlayCommand {
    /// An experiment file with the rules to offer. A flag beats the file
    #[arg(value_name = "EXPERIMENT.toml")]
    file: Option<PathBuf>,
    /// The page to write
    #[arg(long, value_name = "FILE.html", default_value = "play.html")]
    out: PathBuf,
    /// A heading in place of the game's name
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    title: Option<String>,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    solving: Solving,
}

impl PlayCommand {
    pub fn execute(&self, context: Context, out: &mut Output) -> Result<()> {
        let experiment = self.rules.over(settings_of_file(self.file.as_deref())?).resolve_one()?;
        let variants = experiment.variants().count();
        if variants > MAX_VARIANTS {
            let cause = format!("there are {variants} sets of rules, and a page offers at most {MAX_VARIANTS}");
            return Err(Error::too_large(cause, "give fewer values, or write several pages"));
        }
        if experiment.kind == GameKind::Buffa && !experiment.variants().map(|variant| expert_key(&variant)).all_equal()
        {
            let cause = "each board of Buffa has an expert of its own, and a page has room for one";
            return Err(Error::too_large(cause, "give one value each of --track, --pieces and --dice"));
        }
        let title = Look::checked_line("title", self.title.as_deref())?;
        let context = &self.solving.start(context)?;
        warn_about(&experiment, context);
        let file = OutputFile::prepare(&self.out, &PAGE_EXTENSIONS)?;

        let mut experts = Experts::default();
        experts.add(experiment.variants(), context)?;
        let page = play::page(&experiment, &experts, title.as_deref());
        if page.len() > MAX_PAGE_BYTES {
            let [size, limit] = [page.len(), MAX_PAGE_BYTES].map(|bytes| text::bytes(bytes as f64));
            let cause = format!("with these experts the page would take {size}, and the limit is {limit}");
            return Err(Error::too_large(cause, "offer fewer sets of rules; the experts are kept in the cache"));
        }
        file.write(page, context)?;
        out.line(self.out.display())
    }
}

//! `puluc chart`.

use std::path::PathBuf;

use clap::Args;

use super::flags::{Machine, Printing, Styling};
use super::output::Output;
use crate::chart::{Captions, Chart};
use crate::context::Context;
use crate::document::Document;
use crate::error::Result;
use crate::gallery::{Gallery, Wishes};
use crate::run::{self, whole_results};
use crate::tables::{Columns, Format};

const EXAMPLES: &str = "\
Examples:
  puluc run --track 7..11 --rule 8,8.1 --games 10k --out sweep
  puluc chart sweep
  puluc chart sweep turns-mean-by-track --out length.png --credit \"Chart: The Games Column\"
  puluc chart sweep captures-mean-by-rule --out captures.svg --where track=7 --label \"8.1=the homeward rule\"";

/// Draw one chart of a run for an article, with its numbers beside it, or list the charts
#[derive(Args)]
#[command(after_help = EXAMPLES, mut_arg("title", |title| title.help("A headline in place of the computed one")))]
pub struct ChartCommand {
    /// The folder of a finished run
    #[arg(value_name = "DIR")]
    run: PathBuf,
    /// The chart [default: list them]
    name: Option<String>,
    /// The .png, .svg or .pdf file to write. A .csv file beside it gets the numbers [default: NAME.png]
    #[arg(long, value_name = "FILE", requires = "name")]
    out: Option<PathBuf>,
    /// Keep only these values of an option, or of preset, first, second or policies. It may be given several times
    #[arg(long = "where", value_name = "KEY=VALUES")]
    filters: Vec<String>,
    /// Call a value, a policy, a series or any words of the plot by another name. It may be given several times
    #[arg(long = "label", value_name = "OLD=NEW", requires = "name")]
    labels: Vec<String>,
    /// A line in place of the one that gives the measure and the conditions
    #[arg(long, value_name = "TEXT", requires = "name", allow_hyphen_values = true)]
    subtitle: Option<String>,
    /// A line in place of the whole footer
    #[arg(long, value_name = "TEXT", requires = "name", allow_hyphen_values = true)]
    note: Option<String>,
    /// A description in the file, for readers who cannot see the picture, in place of the computed one
    #[arg(long, value_name = "TEXT", requires = "name", allow_hyphen_values = true)]
    alt: Option<String>,
    /// A last line that says who made the chart
    #[arg(long, value_name = "TEXT", requires = "name", allow_hyphen_values = true)]
    credit: Option<String>,
    /// Turn the text of an SVG into shapes, which look the same in every program
    #[arg(long, requires = "name")]
    outlines: bool,
    /// Leave the 95% intervals out of the picture
    #[arg(long, requires = "name")]
    no_intervals: bool,
    #[command(flatten)]
    printing: Printing,
    #[command(flatten)]
    styling: Styling,
    #[command(flatten)]
    machine: Machine,
}

impl ChartCommand {
    pub fn execute(&self, context: Context, out: &mut Output) -> Result<()> {
        let mut look = self.styling.look()?;
        let context = &self.machine.start(context)?;
        let results = whole_results(run::read_finished(&self.run, context)?, &self.run)?;
        let wishes = Wishes { filters: &self.filters, labels: &self.labels, shows_intervals: !self.no_intervals };
        let gallery = Gallery::as_wished(&results, &wishes)?;
        let Some(name) = &self.name else { return self.list(&gallery, out) };

        let Self { subtitle, note, alt, credit, .. } = self;
        let [subtitle, note, alt, credit] = [subtitle, note, alt, credit].map(Clone::clone);
        let chart = gallery.named(name, Captions { title: look.title.take(), subtitle, note, alt, credit }, context)?;
        chart.warning(&look).inspect(|warning| context.warn(warning));
        let file = self.out.clone().unwrap_or_else(|| format!("{}.png", chart.name).into());
        for written in run::write_chart(&chart, &file, self.outlines, &look, context)? {
            out.line(written.display())?;
        }
        Ok(())
    }

    fn list(&self, gallery: &Gallery<'_>, out: &mut Output) -> Result<()> {
        let columns = Columns::<Chart>::new()
            .column("name", |chart| chart.name.clone())
            .column("headline", |chart| chart.title.clone());
        let sheet = columns.sheet(gallery.usual_charts());
        if self.printing.format != Format::Table {
            return out.sheet(sheet, self.printing.format);
        }
        let mut printout = Document::default();
        printout.table(sheet);
        printout.blank_line();
        printout.paragraph(gallery.other_names());
        out.print(printout)
    }
}

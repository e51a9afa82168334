//! The report of a run, and the short form of it that the terminal shows.

use itertools::Itertools;

use super::{introduction, readable, side_by_side};
use crate::document::{Block, Document, Grid, Picture};
use crate::engine::{Shard, Tally};
use crate::experiment::{Axis, Experiment, writing};
use crate::findings::{HeadlineSubject, Lead, findings};
use crate::games::{Spec, Value};
use crate::study::Results;
use crate::tables::Sheet;
use crate::text::{self, counted, grouped};

/// Longer tables are left to the CSV files.
const MAX_ROWS: usize = 60;
/// A run with more cells than this gets a digest of them, and only the first few in full.
const MAX_CELLS: usize = 200;
const CELLS_AFTER_DIGEST: usize = 20;
/// The same on a terminal, for a run that varies only the policies.
const MAX_CELLS_OF_ONE_VARIANT: usize = 100;
const MAX_POLICIES: usize = 60;

const INTERVALS: &str =
    "A range in brackets is a 95% interval: it shows how far chance alone may have moved the figure.";

/// The game and what the run varies, or the rules themselves if it varies none.
pub fn title(experiment: &Experiment) -> String {
    let swept = experiment.swept();
    if swept.is_empty() {
        return experiment.rules(0, &[]);
    }
    let titles = swept.into_iter().map(|axis| experiment.title(axis));
    format!("{} by {}", experiment.kind.about().title, text::list(titles))
}

/// The headlines and one table.
pub fn summary(results: &Results) -> Document {
    let experiment = &results.experiment;
    let mut out = Document::default();
    if results.shard != Shard::WHOLE {
        let games = counted(results.shard.share(experiment.games), "game");
        out.line(format!("Shard {} is finished, with {games} of each cell.", results.shard));
        return out;
    }
    out.blank_line();
    let lead = Lead::of(results);
    out.add(Block::Headlines(lead.headlines.iter().map(|headline| headline.sentence.clone()).collect()));
    out.add(Block::Aside(lead.conditions_with_rules()));

    let swept = experiment.swept();
    let games = counted(experiment.games, "game");
    let heading =
        |conditions| Block::Heading(format!("{conditions}; {games} a cell, seed {}; 95% intervals", experiment.seed));
    if swept.is_empty() {
        out.add(heading(experiment.rules(0, &[])));
        out.table(readable::cells(results, "cell", experiment.pairs_to_show(MAX_CELLS_OF_ONE_VARIANT)));
        if results.tallies.len() > MAX_CELLS_OF_ONE_VARIANT {
            let cells = grouped(results.tallies.len() as u64);
            out.add(Block::Aside(format!("These are some of the {cells} cells. summary.csv has them all.")));
        }
    } else {
        out.add(heading(experiment.conditions(experiment.main_cell(), &swept)));
        out.table(side_by_side::sheet(results));
        out.blocks.extend(side_by_side::notes(results).into_iter().map(Block::Aside));
    }
    out
}

/// The whole report. The first `leading` pictures carry the headlines.
pub fn report(results: &Results, lead: &Lead, mut pictures: Vec<Picture>, leading: usize) -> Document {
    let experiment = &results.experiment;
    let mut out = Document::default();
    out.paragraph(introduction::the_game(experiment));
    // The first answer comes with its chart, and any rule that it knows by a number is explained before that.
    let mut headlines = lead.headlines.iter().map(|headline| headline.sentence.clone());
    out.add(Block::Headlines(headlines.next().into_iter().collect()));
    out.add(Block::Aside(introduction::the_terms(experiment)));
    let gives_a_range = lead.headlines.iter().any(|headline| headline.subject == HeadlineSubject::FairHandicap);
    out.blocks.extend(gives_a_range.then(|| Block::Aside(INTERVALS.to_owned())));
    out.blocks.extend(unfinished_warning(results).map(Block::Warning));
    let mut leading = pictures.drain(..leading.max(1).min(pictures.len())).map(Block::Picture);
    out.blocks.extend(leading.next());
    let sets_of_rules = introduction::the_sets_of_rules(experiment);
    if !sets_of_rules.is_empty() {
        out.paragraph("How the sets of rules differ:");
        out.add(Block::List(sets_of_rules));
        if headlines.len() > 0 {
            out.paragraph("What else the games showed:");
        }
    }
    out.blocks.extend((headlines.len() > 0).then(|| Block::Headlines(headlines.collect())));
    out.add(Block::Aside(lead.conditions.clone()));
    out.blocks.extend(leading);

    out.add(Block::FoldedSection("All findings"));
    out.add(Block::Aside(INTERVALS.to_owned()));
    for same_topic in findings(results).chunk_by(|a, b| a.topic == b.topic) {
        out.add(Block::Heading(same_topic[0].topic.clone()));
        for finding in same_topic {
            out.blocks.extend([Block::Aside(finding.conditions.clone()), Block::List(finding.sentences.clone())]);
        }
    }
    out.blocks.extend((!pictures.is_empty()).then_some(Block::FoldedSection("More charts")));
    out.blocks.extend(pictures.into_iter().map(Block::Picture));
    add_tables(&mut out, results);
    add_rules_and_policies(&mut out, experiment);

    out.add(Block::FoldedSection("Repeating this run"));
    if experiment.strategies().next().is_some() {
        out.paragraph("In Python, puluc.run gives the same figures with the same strategies and these settings:");
    } else {
        out.paragraph("This command gives the same figures on any machine:");
        out.line(writing::command(experiment));
        out.paragraph("The same run as a file, experiment.toml:");
    }
    out.line(writing::to_toml(experiment));
    out
}

fn add_tables(out: &mut Document, results: &Results) {
    let experiment = &results.experiment;
    out.add(Block::FoldedSection("Tables"));
    out.add(Block::Aside(INTERVALS.to_owned()));
    if !experiment.swept().is_empty() {
        let heading = format!("Variants side by side, with {}", experiment.cell(experiment.main_cell()).pairing());
        add_table(out, &heading, "summary.csv", side_by_side::sheet(results), MAX_ROWS);
        out.blocks.extend(side_by_side::notes(results).into_iter().map(Block::Aside));
    }
    let has_digest = results.tallies.len() > MAX_CELLS;
    if has_digest {
        add_table(out, "The lowest and highest results", "summary.csv", readable::digest(results), MAX_ROWS);
    }
    let cells = readable::cells(results, "no.", (0..results.tallies.len()).collect());
    add_table(
        out,
        "Each set of rules with each pair of players",
        "summary.csv",
        cells,
        if has_digest { CELLS_AFTER_DIGEST } else { MAX_CELLS },
    );
    add_table(out, "The players against each other", "matchups.csv", readable::matchups(results), MAX_ROWS);
    let heading = format!("What one change does to {}", experiment.rules(experiment.reference(), &[]));
    add_table(out, &heading, "comparisons.csv", readable::comparisons(results), MAX_ROWS);
}

/// The first rows of a sheet, and the name of the `file` that has them all. A sheet without rows adds nothing.
fn add_table(out: &mut Document, heading: &str, file: &str, sheet: Sheet<'_>, max_rows: usize) {
    let mut grid = Grid::of(heading, sheet, max_rows + 1);
    if grid.rows.is_empty() {
        return;
    }
    let cut = if grid.rows.len() > max_rows { format!("These are the first {max_rows} rows. ") } else { String::new() };
    grid.rows.truncate(max_rows);
    let source = Block::Aside(format!("{cut}The full data is in {file}."));
    out.blocks.extend([Block::Heading(heading.to_owned()), source, Block::Table(grid)]);
}

fn add_rules_and_policies(out: &mut Document, experiment: &Experiment) {
    let about = experiment.kind.about();
    let mut rules = about.rules.iter().map(|&rule| rule.to_owned()).collect_vec();
    for (option, spec) in experiment.listed_options().filter(|&(option, _)| !experiment.is_always_replaced(option)) {
        rules.extend(explain_option(spec, &experiment.values_played(option)));
    }
    out.blocks.extend([
        Block::FoldedSection("Rules and players"),
        Block::Heading(about.title.to_owned()),
        Block::List(rules),
    ]);

    if experiment.len(Axis::Preset) > 1 {
        let swept_options = experiment.swept().into_iter().filter(|&axis| axis != Axis::Preset).collect_vec();
        let rules_of = |place| experiment.rules(experiment.moved(0, Axis::Preset, place), &swept_options);
        let presets =
            experiment.values(Axis::Preset).enumerate().map(|(place, name)| format!("{name}: {}.", rules_of(place)));
        out.blocks.extend([Block::Heading("Rule sets".to_owned()), Block::List(presets.collect())]);
    }
    let policies =
        experiment.players().take(MAX_POLICIES).map(|name| format!("{name}: {}", name.explanation(experiment.kind)));
    out.blocks.extend([Block::Heading("Players".to_owned()), Block::List(policies.collect())]);
    out.add(Block::Aside(
        "A turn is one player's go, whether or not anything moves. A game's length counts the turns of both players. \
         A difference is called real only if it passes a 5% test after Holm's adjustment for all comparisons of that \
         option and figure, and Bonferroni's for the number of options and figures. Where an expert plays or judges, \
         it must also be larger than the expert's own faults could cause."
            .to_owned(),
    ));
}

fn explain_option(spec: &Spec, values: &[&Value]) -> Vec<String> {
    if let [only] = *values {
        vec![spec.meaning(only)]
    } else if spec.is_numeric() {
        vec![format!("{}: {}.", text::capital(spec.help), text::list(values.iter().map(|&value| spec.write(value))))]
    } else {
        let explain = |&value: &&Value| match spec.meaning(value) {
            meaning if meaning.starts_with(&text::capital(&spec.label(value))) => meaning,
            meaning => format!("Where the {} is {}: {meaning}", spec.title, spec.write(value)),
        };
        values.iter().map(explain).collect()
    }
}

/// The warning that some games reached the limit of turns, if any did.
pub fn unfinished_warning(results: &Results) -> Option<String> {
    let by_cell: Vec<u64> = results.tallies.iter().map(Tally::unfinished).filter(|&games| games > 0).collect();
    if by_cell.is_empty() {
        return None;
    }
    Some(format!(
        "{} in {} reached the limit of {} unfinished. Such games are won by neither side and are left out of \
         the lengths, and their cells are not compared. A larger --max-turns helps if they do end in time{}.",
        counted(by_cell.iter().sum::<u64>(), "game"),
        counted(by_cell.len(), "cell"),
        results.experiment.limit_on_games(),
        if results.experiment.uses_option_named("again") { ", and it was not the throws that ran out" } else { "" },
    ))
}

//! A run's tables as readers see them, in the terminal and in the report.

use itertools::Itertools;

use crate::experiment::{Axis, CellNumber};
use crate::games::Seat;
use crate::stats::{Estimate, Unit};
use crate::study::{Family, Figure, Results};
use crate::tables::Sheet;
use crate::text::grouped;

/// The most pairs of policies in a digest.
const MAX_PAIRS: usize = 9;

fn write(estimate: Option<Estimate>, unit: Unit) -> String {
    estimate.map_or("-".to_owned(), |estimate| estimate.text(unit, ""))
}

fn values(results: &Results, index: usize, axes: &[Axis]) -> Vec<String> {
    axes.iter().map(|&axis| results.experiment.value(axis, results.experiment.place(index, axis))).collect()
}

fn headings(results: &Results, axes: &[Axis]) -> Vec<&'static str> {
    axes.iter().map(|&axis| results.experiment.name(axis).trim_end_matches("_policy")).collect()
}

fn swept_and_seats(results: &Results) -> Vec<Axis> {
    results.experiment.swept().into_iter().chain(Seat::BOTH.map(Axis::Policy)).collect()
}

/// A row for each cell.
pub fn cells(results: &Results) -> Sheet<'_> {
    let (axes, unfinished, exact) =
        (swept_and_seats(results), results.unfinished_warning().is_some(), results.exact.iter().any(Option::is_some));
    let mut columns =
        [vec!["cell"], headings(results, &axes), vec!["first player wins (95%)", "mean turns (95%)"]].concat();
    columns.extend(unfinished.then_some("unfinished"));
    columns.extend(["exact rate", "z", "exact turns", "z"].into_iter().filter(|_| exact));
    let rows = results.tallies.iter().enumerate().map(move |(index, tally)| {
        let mut row = [vec![CellNumber::at(index).to_string()], values(results, index, &axes)].concat();
        row.extend([write(tally.win_rate(Seat::First), Unit::Percent), write(tally.turns_mean(), Unit::Plain)]);
        row.extend(unfinished.then(|| grouped(tally.unfinished())));
        for ([value, z], unit) in
            results.beside_exact(index).into_iter().zip([Unit::Percent, Unit::Plain]).filter(|_| exact)
        {
            row.extend(
                [value.map(|value| unit.write(value, 3)), z.map(|z| Unit::Plain.write(z, 1))]
                    .map(|text| text.unwrap_or("-".to_owned())),
            );
        }
        row
    });
    Sheet::worded(columns, rows)
}

/// For each pair of policies, the variants with the lowest and the highest figures.
pub fn digest(results: &Results) -> Sheet<'_> {
    let (experiment, swept) = (&results.experiment, results.experiment.swept());
    let pairs = if experiment.pair_count() <= MAX_PAIRS {
        (0..experiment.pair_count()).collect()
    } else {
        experiment.featured_pairs(MAX_PAIRS)
    };
    let mut rows = Vec::new();
    for (pair, (figure, name)) in pairs
        .into_iter()
        .cartesian_product([(Figure::FIRST_WIN_RATE, "first player wins"), (Figure::TURNS, "mean turns")])
    {
        let cells = (pair..results.tallies.len()).step_by(experiment.pair_count());
        let figures = cells.filter_map(|index| Some((index, (figure.of)(&results.tallies[index])?)));
        let extremes = figures.minmax_by(|a, b| a.1.value.total_cmp(&b.1.value)).into_option().map(<[_; 2]>::from);
        let [lowest, highest] = [0, 1].map(|end| {
            extremes.map_or("-".to_owned(), |extremes| {
                let (index, estimate) = extremes[end];
                let unfinished = if results.tallies[index].unfinished() > 0 { ", some unfinished" } else { "" };
                format!("{} (cell {}{unfinished})", estimate.rounded(figure.unit), CellNumber::at(index))
            })
        });
        let place = |end: usize| {
            extremes.map(|extremes| values(results, extremes[end].0, &swept).join(", ")).unwrap_or_default()
        };
        rows.push(
            [
                values(results, pair, &Seat::BOTH.map(Axis::Policy)),
                vec![name.to_owned(), lowest, place(0), highest, place(1)],
            ]
            .concat(),
        );
    }
    let at = format!("at {}", headings(results, &swept).join(", "));
    Sheet::worded(["first", "second", "figure", "lowest", &at, "highest", &at], rows.into_iter())
}

/// Each policy against each other that it does not lose to.
pub fn matchups(results: &Results) -> Sheet<'_> {
    let (axes, unfinished) = (swept_and_seats(results), results.unfinished_warning().is_some());
    let mut columns =
        [headings(results, &results.experiment.swept()), vec!["policy", "opponent", "wins, both seatings (95%)"]]
            .concat();
    columns.extend(unfinished.then_some("unfinished"));
    let matchups = (0..results.tallies.len()).filter_map(|index| results.matchup(index));
    let rows = matchups.filter(|matchup| matchup.win_rate.value >= 0.5 || matchup.unfinished > 0).map(move |matchup| {
        let figures = std::iter::once(write(Some(matchup.win_rate), Unit::Percent))
            .chain(unfinished.then(|| grouped(matchup.unfinished)));
        values(results, matchup.index, &axes).into_iter().chain(figures).collect()
    });
    Sheet::worded(columns, rows)
}

/// The comparisons that start or end at the reference variant.
pub fn comparisons(results: &Results) -> Sheet<'_> {
    let experiment = &results.experiment;
    let rows = Family::all(results).flat_map(move |Family { axis, figure, comparisons }| {
        let others = swept_and_seats(results).into_iter().filter(|&other| other != axis).collect_vec();
        let is_reference =
            |index: usize| index / experiment.pair_count() == experiment.reference() / experiment.pair_count();
        let near = comparisons
            .into_iter()
            .filter(move |comparison| is_reference(comparison.from) || is_reference(comparison.to));
        near.map(move |comparison| {
            let [from, to] = [comparison.from, comparison.to].map(|index| experiment.labels(index, &[axis]));
            let difference =
                comparison.difference.map(|difference| difference.text(figure.unit.of_difference(), figure.noun));
            let verdict = if comparison.real().is_some() { "yes" } else { "no" };
            let row = [format!("{from} to {to}"), experiment.labels(comparison.from, &others), figure.name.to_owned()];
            row.into_iter().chain([difference.unwrap_or("unfinished games".to_owned()), verdict.to_owned()]).collect()
        })
    });
    Sheet::worded(["change", "with", "figure", "difference (95%)", "beyond chance"], rows)
}

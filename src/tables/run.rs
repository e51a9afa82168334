//! The CSV files of a run.

use super::{Field, Sheet};
use crate::engine::{Measure, Tally};
use crate::experiment::{Cell, CellNumber};
use crate::games::{GameKind, Seat, with_game};
use crate::stats::Estimate;
use crate::study::{Family, Odds, Results};

pub const SUMMARY: &str = "summary.csv";
const DETAIL: &str = "detail.csv";

type Maker = fn(&Results) -> Sheet<'_>;

/// Each file's name, and what makes its table.
pub const ALL: [(&str, Maker); 6] = [
    (SUMMARY, summary),
    ("lengths.csv", lengths),
    ("throws.csv", throws),
    ("matchups.csv", matchups),
    ("comparisons.csv", comparisons),
    (DETAIL, detail),
];

/// The tables that a run has.
pub fn of(results: &Results) -> Vec<(&'static str, Maker)> {
    ALL.into_iter().filter(|&(name, _)| name != DETAIL || results.experiment.extras.detail).collect()
}

fn variant_columns(kind: GameKind) -> Vec<&'static str> {
    ["game", "preset"].into_iter().chain(kind.specs().iter().map(|spec| spec.name)).collect()
}

/// The cell columns, and then `more`, which are set apart by spaces.
pub fn cell_columns(kind: GameKind, more: &str) -> Vec<&str> {
    [vec!["cell"], variant_columns(kind), vec!["first_policy", "second_policy"], more.split_whitespace().collect()]
        .concat()
}

fn variant_fields(cell: &Cell) -> Vec<Field> {
    let settings = cell.variant.settings();
    let options =
        settings.map(
            |(spec, value)| if spec.is_numeric() { spec.number(value).into() } else { Field::Text(spec.write(value)) },
        );
    [Field::text(cell.variant.kind()), Field::text(&cell.preset)].into_iter().chain(options).collect()
}

pub fn cell_fields(cell: &Cell) -> Vec<Field> {
    [vec![cell.number.0.into()], variant_fields(cell), cell.policies.iter().map(Field::text).collect()].concat()
}

/// The fields of a column whose name ends in `*`.
pub fn starred(estimate: Option<Estimate>) -> Vec<Field> {
    let interval = estimate.and_then(|estimate| estimate.interval);
    vec![value(estimate), interval.map(|ends| ends[0]).into(), interval.map(|ends| ends[1]).into()]
}

fn value(estimate: Option<Estimate>) -> Field {
    estimate.map(|estimate| estimate.value).into()
}

/// A table with any number of rows for each cell.
fn by_cell<'a>(results: &'a Results, columns: &str, rows: impl Fn(&Cell, &Tally) -> Vec<Vec<Field>> + 'a) -> Sheet<'a> {
    let groups = results
        .experiment
        .cells()
        .zip(&results.tallies)
        .map(move |(cell, tally)| (cell_fields(&cell), rows(&cell, tally)));
    Sheet::grouped(cell_columns(results.experiment.kind, columns), groups)
}

pub fn summary(results: &Results) -> Sheet<'_> {
    let experiment = &results.experiment;
    let mut columns =
        "seed max_turns games first_wins second_wins unfinished first_win_rate* turns_mean* turns_sd turns_min \
                       turns_median turns_p90 turns_p99 turns_max throws_mean moves_mean captures_mean"
            .to_owned();
    columns.extend(
        experiment.extras.exact.then_some(" first_win_rate_exact first_win_rate_z turns_mean_exact turns_mean_z"),
    );
    by_cell(results, &columns, move |cell, tally| {
        let counts = [
            experiment.seed.0,
            experiment.max_turns.into(),
            tally.games(),
            tally.wins[0],
            tally.wins[1],
            tally.unfinished(),
        ];
        let mut row =
            [counts.map(Field::from).to_vec(), starred(tally.win_rate(Seat::First)), starred(tally.turns_mean())]
                .concat();
        row.push(tally.lengths.moments().deviation().into());
        row.extend([0, 50, 90, 99, 100].map(|percent| Field::from(tally.lengths.percentile(percent))));
        row.extend([tally.throws.mean(), tally.moves_mean(), tally.captures_mean()].map(value));
        if experiment.extras.exact {
            row.extend(
                results.beside_exact(cell.number.index()).as_flattened().iter().map(|&figure| Field::from(figure)),
            );
        }
        vec![row]
    })
}

fn lengths(results: &Results) -> Sheet<'_> {
    by_cell(results, "turns games", |_, tally| {
        tally.lengths.iter().map(|(turns, games)| vec![turns.into(), games.into()]).collect()
    })
}

fn throws(results: &Results) -> Sheet<'_> {
    by_cell(results, "seat throw times share* expected_share z", |cell, tally| {
        let mut rows = Vec::new();
        for seat in Seat::BOTH {
            let odds = with_game!(&cell.variant, |game| Odds::of_faces(&game, &tally.faces[seat as usize]));
            for &(throw, exact, times) in &odds.rows {
                let z = odds.z(exact, times).filter(|_| tally.unfinished() == 0);
                let lead = vec![Field::text(seat), u32::from(throw).into(), times.into()];
                rows.push([lead, starred(odds.share(times)), vec![exact.to_f64().into(), z.into()]].concat());
            }
        }
        rows
    })
}

/// The table of `puluc odds`. Where there are several, a last column tells them apart.
pub fn odds(tables: &[Odds]) -> Sheet<'_> {
    /// A spreadsheet keeps 15 digits.
    const MOST: u128 = 999_999_999_999_999;
    let several = tables.len() > 1;
    let rows = tables.iter().flat_map(|odds| odds.rows.iter().map(move |row| (odds, row))).map(
        move |(odds, &(throw, exact, times))| {
            let [numerator, denominator] = [exact.numerator, exact.denominator]
                .map(|part| (exact.denominator <= MOST).then_some(part as u64).into());
            let lead = vec![u32::from(throw).into(), numerator, denominator, exact.to_f64().into(), times.into()];
            let tail =
                std::iter::once(odds.z(exact, times).into()).chain(several.then(|| Field::text(odds.subject.noun())));
            [lead, starred(odds.share(times)), tail.collect()].concat()
        },
    );
    Sheet::new(
        "throw odds_numerator odds_denominator expected_share times share* z".split(' ').chain(several.then_some("of")),
        rows,
    )
}

fn matchups(results: &Results) -> Sheet<'_> {
    let rows = (0..results.tallies.len()).filter_map(|index| results.matchup(index)).map(|matchup| {
        let cell = results.experiment.cell(matchup.index);
        let names = cell.policies.iter().map(Field::text).chain([matchup.games.into()]).collect();
        [variant_fields(&cell), names, starred(Some(matchup.win_rate)), vec![matchup.unfinished.into()]].concat()
    });
    Sheet::new(
        [variant_columns(results.experiment.kind), vec!["policy", "opponent", "games", "win_rate*", "unfinished"]]
            .concat(),
        rows,
    )
}

fn comparisons(results: &Results) -> Sheet<'_> {
    let experiment = &results.experiment;
    let rows = Family::all(results).flat_map(move |Family { axis, figure, comparisons }| {
        comparisons.into_iter().map(move |comparison| {
            let cells = [comparison.from, comparison.to];
            let mut row = cell_fields(&experiment.cell(comparison.from));
            row.extend([CellNumber::at(comparison.to).0.into(), Field::text(experiment.name(axis))]);
            row.extend(cells.map(|index| Field::Text(experiment.value(axis, experiment.place(index, axis)))));
            row.push(Field::text(figure.name));
            row.extend(comparison.estimates.map(Field::from));
            [row, starred(comparison.difference), vec![comparison.p_holm.into()]].concat()
        })
    });
    let columns = "to_cell option from_value to_value measure from_estimate to_estimate difference* p_holm";
    Sheet::new(cell_columns(experiment.kind, columns), rows)
}

fn detail(results: &Results) -> Sheet<'_> {
    let measures = Measure::all(results.experiment.kind);
    by_cell(results, "measure class count out_of estimate* unfinished", move |_, tally| {
        let classes = measures
            .iter()
            .flat_map(|&measure| tally.detail.classes(measure).map(move |(class, sums)| (measure, class, sums)));
        let rows = classes.map(|(measure, class, sums)| {
            let class = measure.class_name(class).map_or(Field::Empty, Field::Text);
            let lead =
                vec![Field::text(measure.name), class, (sums.hits.sum as u64).into(), (sums.chances.sum as u64).into()];
            [lead, starred(measure.estimate(sums)), vec![tally.unfinished().into()]].concat()
        });
        rows.collect()
    })
}

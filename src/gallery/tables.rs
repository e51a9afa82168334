//! Heat maps: of two options, and of the policies against each other.

use itertools::Itertools;

use super::facet::{Facet, SEATS};
use super::headlines::{STRICT_LEVEL, Title};
use super::layout::{MAX_ROWS, Topic};
use crate::chart::{Chart, Gauge, Heat};
use crate::experiment::Axis;
use crate::games::Seat;
use crate::order::Order;
use crate::stats::{LEVEL, may_all_be};

/// What a table of policies varies.
const CHOICE_OF_PLAYERS: &str = "the choice of players";

impl Topic<'_> {
    /// The figure over two axes.
    pub fn heat_map(&self, row_axis: Axis, column_axis: Axis) -> Chart {
        let experiment = self.experiment();
        let axes = [row_axis, column_axis];
        let [rows, columns] = axes.map(|axis| Facet::of(experiment, axis));
        let shown = rows.times(&columns);
        let cells = self.cells(&shown);
        let names = |facet: &Facet, axis: Axis| {
            let name = |index| {
                if experiment.is_numeric(axis) {
                    experiment.value_in(index, axis)
                } else {
                    self.heading(index, &[axis])
                }
            };
            self.cells(facet).into_iter().map(name).collect()
        };
        let titles = axes.map(|axis| experiment.title(axis));
        let is_standard = |&index: &usize| experiment.cell(index).variant == experiment.kind.defaults();
        let mut heat = self.heat(&cells, titles, names(&rows, row_axis), names(&columns, column_axis));
        heat.standard = cells.iter().positions(is_standard).exactly_one().ok();

        let cause = format!("the {} and the {}", titles[1], titles[0]);
        let headline = self.headline_on_range(&cells, &cause, &heat.gauge);
        let extremes = self.name_extremes(&headline, &shown);
        let mut chart = self.captioned(headline, &self.title(self.base), &shown, heat);
        chart.footer.insert_str(0, &extremes);
        chart
    }

    /// The first player's win rate for each pair of policies.
    pub fn policies(&self) -> Chart {
        let (shown, heat) = self.table_of_players(["first player", "second player"]);
        let headline = self.headline_on_range(&self.cells(&shown), CHOICE_OF_PLAYERS, &heat.gauge);
        self.captioned(headline, &self.subject(), &shown, heat)
    }

    /// How often each policy beats each other, over both seatings.
    pub fn matchups(&self) -> Chart {
        let (shown, heat) = self.table_of_players(["player", "opponent"]);
        let headline = self.headline_on_matchups(&self.cells(&shown), heat.columns.len(), &heat.gauge);
        self.captioned(headline, "how often each player beats each opponent", &shown, heat)
    }

    /// A row for each policy of the first seat and a column for each of the second, the strongest first.
    fn table_of_players(&self, titles: [&str; 2]) -> (Facet, Heat) {
        let experiment = self.experiment();
        let [rows, columns] = Seat::BOTH.map(|seat| self.by_strength(seat));
        let pair =
            |(&row, &column): (&usize, &usize)| experiment.moved(experiment.moved(0, SEATS[0], row), SEATS[1], column);
        let shown = Facet::pairs(experiment, &rows.iter().cartesian_product(&columns).map(pair).collect_vec());
        let names = |seat: Seat, places: &[usize]| {
            let player = |place| self.player(experiment.moved(0, Axis::Policy(seat), place), seat);
            places.iter().map(|&place| self.labels.capital(&player(place))).collect()
        };
        let heat = self.heat(&self.cells(&shown), titles, names(Seat::First, &rows), names(Seat::Second, &columns));
        (shown, heat)
    }

    /// The places of a seat's first few policies. If both seats have the same, they get one order.
    fn by_strength(&self, seat: Seat) -> Vec<usize> {
        let experiment = self.experiment();
        let seat = if experiment.policies.iter().all_equal() { Seat::First } else { seat };
        let opponents = Facet::of(experiment, Axis::Policy(seat.other()));
        let strength = |&place: &usize| {
            let cells = opponents.cells(experiment, experiment.moved(self.base, Axis::Policy(seat), place));
            let lead: f64 =
                cells.into_iter().filter_map(|index| self.datum(index)).map(|datum| datum.estimate.value - 0.5).sum();
            if seat == Seat::First { lead } else { -lead }
        };
        (0..experiment.len(Axis::Policy(seat))).take(MAX_ROWS).highest_first(strength)
    }

    fn heat(&self, cells: &[usize], titles: [&str; 2], rows: Vec<String>, columns: Vec<String>) -> Heat {
        let gauge = self.gauge_for(cells);
        let cells = cells.iter().map(|&index| self.datum(index)).collect();
        Heat { gauge, titles: titles.map(str::to_owned), rows, columns, cells, standard: None }
    }

    /// Where the lowest and the highest figure of a headline are.
    fn name_extremes(&self, headline: &Title, shown: &Facet) -> String {
        let [lowest, highest] = headline.quoted[..] else { return String::new() };
        format!("Lowest: {}. Highest: {}. ", self.label(lowest, &shown.axes), self.label(highest, &shown.axes))
    }

    /// The player of the top row, if it beats all the others, and otherwise the widest clear gap.
    fn headline_on_matchups(&self, cells: &[usize], columns: usize, gauge: &Gauge) -> Title {
        let played = |cells: &[usize]| cells.iter().copied().filter(|&index| self.datum(index).is_some()).collect_vec();
        let (all, top_row) = (played(cells), played(&cells[..columns]));
        let rate_beyond = |index, level: f64| {
            let rate = self.sound_estimate(index)?;
            (!may_all_be(&[rate], 0.5, level / all.len() as f64)).then_some(rate.value)
        };

        let wins: Option<Vec<f64>> =
            top_row.iter().map(|&index| rate_beyond(index, STRICT_LEVEL).filter(|&rate| rate > 0.5)).collect();
        if let Some((low, high)) =
            wins.filter(|wins| wins.len() > 1).and_then(|wins| wins.into_iter().minmax().into_option())
        {
            let range = [low, high].map(|rate| gauge.write(rate)).iter().dedup().join(" to ");
            let player = self.player(top_row[0], Seat::First);
            return Title::plain(format!("{player} beats all {} of its opponents, in {range} of games", top_row.len()));
        }
        let clear = all.iter().filter_map(|&index| Some((index, rate_beyond(index, STRICT_LEVEL)?)));
        if let Some((index, rate)) = clear.highest(|&(_, rate)| rate) {
            return Title::plain(self.sentence(index, &gauge.write(rate)));
        }
        if let Some(&index) = all.iter().find(|&&index| self.sound_estimate(index).is_none()) {
            return self.without_figure(index);
        }
        let is_a_hint = all.iter().any(|&index| rate_beyond(index, LEVEL).is_some());
        self.without_effect(CHOICE_OF_PLAYERS, "who wins", is_a_hint)
    }
}

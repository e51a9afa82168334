//! The words around a chart of a run: the conditions under its headline, and the sample and caveats at its foot.

use itertools::Itertools;

use super::facet::{Facet, SEATS};
use super::headlines::Title;
use super::layout::Topic;
use crate::chart::{Body, Chart};
use crate::engine::measures;
use crate::experiment::Axis;
use crate::findings::unlike_turns;
use crate::games::buffa::{Buffa, MaxMove};
use crate::games::puluc::{Puluc, ThrowMode};
use crate::games::{GameKind, Variant};
use crate::study::Figure;
use crate::text::{self, capital, counted};

impl Topic<'_> {
    /// A chart of the cells in `shown`. `subject` says what is measured. The catalogue gives it its name.
    pub fn captioned(&self, headline: Title, subject: &str, shown: &Facet, body: impl Body + 'static) -> Chart {
        let cells = self.cells(shown);
        let notes = [
            Some(self.sample()),
            self.note_on_turns(&cells),
            self.judge(),
            self.caveat_about_players(&cells, shown),
            self.freedom_to_stop(&cells),
            headline
                .is_reversed_elsewhere
                .then(|| "Under some other rules or players of the run, the effect goes the other way.".to_owned()),
            self.left_out(&cells),
        ];
        let subtitle = format!("{}. {}", capital(subject), self.conditions(&shown.axes));
        Chart::new("", capital(&headline.text), subtitle, notes.into_iter().flatten().join(" "), body)
    }

    /// "the mean length of a game, by track length".
    pub fn subject_along(&self, axis: Axis, split: &Facet) -> String {
        let title = if split.axes == SEATS { self.subject() } else { self.title(self.base) };
        format!("{title}, by {}", self.experiment().title(axis))
    }

    /// A few words under the label of a cell's row, if it needs any. `varied` is what tells the rows apart.
    pub fn remark(&self, index: usize, varied: &[Axis]) -> Option<&'static str> {
        let experiment = self.experiment();
        if self.counts_freedom_to_stop(index) {
            return Some("mostly the freedom to stop");
        }
        let variant = experiment.cell(index).variant;
        // A preset's name does not tell that its turns are longer.
        let comes_with_preset = varied.contains(&Axis::Preset)
            && experiment.axis_named("throw_mode").is_ok_and(|axis| experiment.is_left_to_presets(axis));
        if comes_with_preset && unlike_turns::affect(self.figure.name) && throws_twice_a_turn(&variant) {
            return Some("two throws a turn");
        }
        let varies_rules = varied.iter().any(|axis| !SEATS.contains(axis));
        (varies_rules && variant == experiment.kind.defaults()).then_some("standard game")
    }

    /// Whether the figure is the share of throws that the maximum-move rule changes, in a cell with optional moves.
    pub fn counts_freedom_to_stop(&self, index: usize) -> bool {
        let variant = self.experiment().cell(index).variant;
        self.figure.name == measures::MAX_MOVE_CHANGES.name
            && variant.kind() == GameKind::Buffa
            && variant.game::<Buffa>().options.max_move == MaxMove::Optional
    }

    /// The rules and players of the base, except on the `varied` axes.
    fn conditions(&self, varied: &[Axis]) -> String {
        let renamed = |rules: String| rules.split(", ").map(|part| self.labels.rename(part.to_owned())).join(", ");
        if self.figure == Figure::SKILL {
            return renamed(self.experiment().rules_of_matchup(self.base, varied));
        }
        let fixed_seats = SEATS.into_iter().filter(|seat| !varied.contains(seat)).collect_vec();
        let parts = [renamed(self.experiment().rules(self.base, varied)), self.label(self.base, &fixed_seats)];
        parts.iter().filter(|part| !part.is_empty()).join("; ")
    }

    fn sample(&self) -> String {
        let experiment = self.experiment();
        if self.figure == Figure::SKILL {
            let games = counted(2 * experiment.games, "simulated game");
            format!("Each figure is from {games}, taking turns to go first.")
        } else {
            format!("Each figure is from {}.", counted(experiment.games, "simulated game"))
        }
    }

    fn note_on_turns(&self, cells: &[usize]) -> Option<String> {
        let range = unlike_turns::range_of_throws(cells.iter().map(|&index| self.view.tally(index)));
        let [fewest, most] = range.filter(|_| unlike_turns::affect(self.figure.name))?.map(unlike_turns::write_throws);
        Some(format!("These turns are not alike: they average from {fewest} to {most} throws."))
    }

    /// The whole run has one judge, whatever part of it is in view.
    fn judge(&self) -> Option<String> {
        let judge = self.view.results.experiment.drama_judge().filter(|_| self.figure.needs_a_judge())?;
        Some(judge.explanation().to_owned())
    }

    /// What these players cannot show about the rules that the chart compares.
    fn caveat_about_players(&self, cells: &[usize], shown: &Facet) -> Option<String> {
        let experiment = self.experiment();
        shown.axes.iter().find(|&&axis| !SEATS.contains(&axis) && axis != experiment.handicap_axis())?;
        let are_fair = cells.iter().all(|&index| experiment.cell(index).is_fair_to_any_rules());
        let caveat = "Fixed habits suit some rules better than others, so good players may fare otherwise.";
        (self.figure == Figure::SKILL && !are_fair).then(|| caveat.to_owned())
    }

    fn freedom_to_stop(&self, cells: &[usize]) -> Option<String> {
        let note = "With optional moves the freedom to stop counts as a change, and makes up most of the figure.";
        cells.iter().any(|&index| self.counts_freedom_to_stop(index)).then(|| note.to_owned())
    }

    /// What the run also compares, if the chart has no room for all of it.
    fn left_out(&self, cells: &[usize]) -> Option<String> {
        let experiment = self.experiment();
        let is_cut = |&axis: &Axis| {
            cells.iter().map(|&index| experiment.place(index, axis)).unique().count() < experiment.len(axis)
        };
        let options = text::list(experiment.swept().into_iter().filter(is_cut).map(|axis| experiment.title(axis)));
        let pairs_shown = cells.iter().map(|&index| experiment.pair_in(index)).unique().count();
        let pairs = if self.figure == Figure::SKILL { self.pairs.len() } else { experiment.pair_count() };

        let mut others = Vec::new();
        if !options.is_empty() {
            others.push(format!("other settings of {options}"));
        }
        if pairs_shown < pairs {
            others.push("other pairs of players".to_owned());
        }
        (!others.is_empty()).then(|| format!("Not shown: {}.", others.join(", and ")))
    }
}

fn throws_twice_a_turn(variant: &Variant) -> bool {
    variant.kind() == GameKind::Puluc && variant.game::<Puluc>().options.throw_mode != ThrowMode::One
}

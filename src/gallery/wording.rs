//! What a chart calls the values of a sweep, in the reader's words.

use itertools::Itertools;

use super::facet::SEATS;
use super::layout::Topic;
use crate::experiment::Axis;
use crate::games::Seat;
use crate::study::Figure;

impl Topic<'_> {
    /// The policy that the cell at `index` has in a seat.
    pub fn player(&self, index: usize, seat: Seat) -> String {
        self.labels.rename(self.experiment().cell(index).policies[seat as usize].in_words())
    }

    pub fn has_equal_players(&self, index: usize) -> bool {
        self.experiment().cell(index).policies.iter().all_equal()
    }

    /// The value that the cell at `index` has on an axis: "9 spaces".
    pub fn value(&self, index: usize, axis: Axis) -> String {
        let experiment = self.experiment();
        if let Axis::Policy(seat) = axis {
            return format!("{} going {seat}", self.player(index, seat));
        }
        let usual = experiment.labels(index, &[axis]);
        if axis != experiment.handicap_axis() || self.figure != Figure::SKILL {
            return self.labels.rename(usual);
        }
        // One label may have to serve several pairs.
        let name =
            |seat| if self.pairs.len() == 1 { self.player(index, seat) } else { format!("the {seat}-named player") };
        self.labels.rename(experiment.handicap_in(index).label_of_matchup(Seat::BOTH.map(name)).unwrap_or(usual))
    }

    /// "expert players", "careful going first against random", or for a matchup "careful against random".
    pub fn players(&self, index: usize) -> String {
        let [first, second] = Seat::BOTH.map(|seat| self.player(index, seat));
        let usual = if self.has_equal_players(index) && self.labels.is_the_users(&first) {
            first
        } else if self.has_equal_players(index) {
            format!("{first} players")
        } else if self.figure == Figure::SKILL {
            format!("{first} against {second}")
        } else {
            format!("{first} going first against {second}")
        };
        self.labels.rename(usual)
    }

    /// A cell's values on the axes of one facet. It is empty if there are no axes.
    pub fn label(&self, index: usize, axes: &[Axis]) -> String {
        if axes == SEATS { self.players(index) } else { axes.iter().map(|&axis| self.value(index, axis)).join(", ") }
    }

    /// The same at the start of a line.
    pub fn heading(&self, index: usize, axes: &[Axis]) -> String {
        self.labels.capital(&self.label(index, axes))
    }

    /// The same after its preposition: "under rule 8", "with 9 spaces" or "between expert players".
    pub fn phrase(&self, index: usize, axes: &[Axis]) -> String {
        let preposition = match axes {
            _ if axes == SEATS && self.has_equal_players(index) => "between",
            &[axis] if matches!(self.experiment().name(axis), "preset" | "rule") => "under",
            _ => "with",
        };
        format!("{preposition} {}", self.label(index, axes))
    }

    /// The figure in the middle of a sentence.
    pub fn subject(&self) -> String {
        if self.figure == Figure::SKILL { "the first-named player's win rate" } else { self.figure.title }.to_owned()
    }

    /// The same for the cell at `index`.
    pub fn title(&self, index: usize) -> String {
        if self.figure == Figure::SKILL { format!("the win rate of {}", self.players(index)) } else { self.subject() }
    }

    /// A sentence that gives the figure's value in the cell at `index`. The value is already written.
    pub fn sentence(&self, index: usize, value: &str) -> String {
        if self.figure == Figure::SKILL {
            let [policy, opponent] = Seat::BOTH.map(|seat| self.player(index, seat));
            return format!("{policy} wins {value} of games against {opponent}");
        }
        let template = self.figure.sentence;
        // The noun after a count of exactly one takes the singular.
        let (before, after) = template.split_once("{} ").unwrap_or((template.trim_end_matches("{}"), ""));
        let (next_word, rest) = after.split_once(' ').unwrap_or((after, ""));
        format!("{before}{} {rest}", crate::text::with_noun(value, next_word)).trim_end().to_owned()
    }
}

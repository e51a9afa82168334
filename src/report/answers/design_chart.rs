//! The chart of a search: every variant, and the region that was wished for.

use itertools::Itertools;

use super::design::DesignReport;
use crate::chart::{Chart, Datum, Dot, DotStanding, Gauge, Scatter};
use crate::study::design::{Candidate, Criterion, Meets, Stage};
use crate::text::{self, capital, counted};

const MAX_LETTERED: usize = 5;

impl DesignReport<'_> {
    /// There is none if no variant has finished games to show.
    pub(super) fn chart(&self) -> Option<Chart> {
        let criteria = self.axes();
        let dots = self.candidates.iter().filter_map(|candidate| self.dot(candidate, criteria)).collect_vec();
        let wish = |criterion| self.brief.wishes.iter().find(|wish| wish.criterion == criterion);
        // In a crowd, nobody could tell which letter is whose.
        let is_crowded = dots.iter().filter(|dot| dot.standing != DotStanding::Rough).count() > MAX_LETTERED;
        let scatter = Scatter {
            gauges: criteria.map(|criterion| Gauge::from_zero(&self.label(criterion), criterion.unit())),
            region: criteria
                .map(|criterion| wish(criterion).map_or([f64::NEG_INFINITY, f64::INFINITY], |wish| wish.ends())),
            lettered: if is_crowded { 1 } else { dots.len().min(MAX_LETTERED) },
            dots,
        };
        let subtitle = format!("Each dot is a set of rules. {}", self.conditions());
        let footer = self.footer(criteria, &scatter.dots);
        (!scatter.dots.is_empty()).then(|| Chart::new("variants", self.verdict(), subtitle, footer, scatter))
    }

    /// The first two wishes. A lone one is joined by the length of a game, or by its fairness if it is a length.
    fn axes(&self) -> [Criterion; 2] {
        match self.brief.wishes.iter().map(|wish| wish.criterion).collect_vec()[..] {
            [one, other, ..] => [one, other],
            [length @ (Criterion::Minutes | Criterion::LongGame | Criterion::Turns)] => [length, Criterion::First],
            [only] => [only, Criterion::Minutes],
            [] => [Criterion::Minutes, Criterion::First],
        }
    }

    fn dot(&self, candidate: &Candidate, criteria: [Criterion; 2]) -> Option<Dot> {
        let [across, up] = criteria.map(|criterion| candidate.figure(criterion).map(Datum::from));
        let standing = match candidate.meets(&self.brief.wishes) {
            _ if candidate.unfinished > 0 => return None,
            _ if candidate.stage != Stage::Final => DotStanding::Rough,
            Meets::Yes => DotStanding::Wanted,
            Meets::Unsure => DotStanding::InDoubt,
            Meets::No => DotStanding::Unwanted,
        };
        Some(Dot { label: capital(&self.name(candidate)), data: [across?, up?], standing })
    }

    fn footer(&self, criteria: [Criterion; 2], dots: &[Dot]) -> String {
        let space = &self.brief.space;
        let mut sentences = Vec::from_iter(self.caveat_about_fairness());
        if criteria.iter().any(|criterion| matches!(criterion, Criterion::Minutes | Criterion::LongGame)) {
            sentences.push(format!("{}.", self.assumption()));
        }
        let games = counted(space.games, "simulated game");
        sentences.push(if dots.iter().any(|dot| dot.standing == DotStanding::Rough) {
            format!("Variants dropped early had few games, so their places are rough. Each other had at least {games}.")
        } else {
            format!("Each figure is from at least {games}.")
        });
        if criteria.iter().any(|criterion| criterion.is_of_drama()) {
            sentences.extend(space.drama_judge().map(|judge| judge.explanation().to_owned()));
        }
        if let Some(others) = self.brief.wishes.get(criteria.len()..).filter(|others| !others.is_empty()) {
            sentences.push(format!("Also wished for, and not shown: {}.", text::list(others)));
        }
        if dots.len() < self.candidates.len() {
            let missing = counted(self.candidates.len() - dots.len(), "variant");
            sentences.push(format!("Left out: {missing} with unfinished games, or dropped before this was measured."));
        }
        sentences.join(" ")
    }
}

//! What a review comes to, in sentences. The command and the page say the same.

use crate::games::{Game, Seat};
use crate::policy::EvaluatorKind;
use crate::review::{Review, ReviewedThrow};
use crate::stats::Unit;
use crate::text::{capital, counted, with_noun};

/// Smaller differences of luck, or of what was given away, are not worth a verdict.
const MIN_LUCK: f64 = 0.05;
const MIN_SKILL_FOR_SOLVER: f64 = 0.01;
/// The expert's own faults may come to this much.
const MIN_SKILL_FOR_EXPERT: f64 = 0.05;

pub struct Commentary<'a, G: Game> {
    pub review: &'a Review<G>,
    /// By seat, as in the middle of a sentence.
    pub names: &'a [String; 2],
}

impl<G: Game> Commentary<'_, G> {
    /// Who won, who was lucky, who played better, and where the game turned.
    pub fn sentences(&self) -> Vec<String> {
        [self.result(), self.luck(), self.skill(), self.turning_point()].iter().map(|text| capital(text)).collect()
    }

    /// Whose the figures are, and what they mean.
    pub fn method(&self) -> String {
        let judged_by = self.review.chances.judged_by;
        let caveat = if judged_by == EvaluatorKind::Expert { " A small mistake may be the expert's own." } else { "" };
        format!("{}{caveat}", judged_by.explanation())
    }

    pub fn mistake(&self, throw: &ReviewedThrow<G>) -> String {
        format!(
            "Turn {}: {} threw {} and played “{}”, which gave away {}. Better was “{}”.",
            throw.turn,
            self.name(throw.seat),
            throw.throw,
            self.review.describe(throw, &throw.play),
            points(throw.gives_away),
            self.review.describe(throw, &throw.best_play)
        )
    }

    fn name(&self, seat: Seat) -> &str {
        &self.names[seat as usize]
    }

    fn chance_after(&self, turn: usize, seat: Seat) -> f64 {
        let of_first = self.review.chances.by_turn[turn];
        if seat == Seat::First { of_first } else { 1.0 - of_first }
    }

    fn result(&self) -> String {
        let turns = self.review.turns.len();
        match self.review.winner {
            Some(seat) => format!(
                "{} won in {}, from a chance of {} at the start.",
                self.name(seat),
                counted(turns, "turn"),
                chance(self.chance_after(0, seat))
            ),
            None => format!(
                "the game is unfinished after {}. The chance that {} wins is {}.",
                counted(turns, "turn"),
                self.name(Seat::First),
                chance(self.chance_after(turns, Seat::First))
            ),
        }
    }

    fn luck(&self) -> String {
        let [first, second] = Seat::BOTH.map(|seat| self.review.account(seat).luck);
        let lead = first - second;
        if lead.abs() < MIN_LUCK {
            return "the luck was about even.".to_owned();
        }
        let lucky = if lead > 0.0 { Seat::First } else { Seat::Second };
        format!(
            "the luck was with {}: all the throws together were worth {} to that side.",
            self.name(lucky),
            points(lead.abs())
        )
    }

    fn skill(&self) -> String {
        let accounts = Seat::BOTH.map(|seat| self.review.account(seat));
        let [first, second] = Seat::BOTH.map(|seat| match accounts[seat as usize] {
            account if account.choices == 0 => format!("{} never had a choice", self.name(seat)),
            account => {
                format!(
                    "{} gave away {} in {}",
                    self.name(seat),
                    points(account.given_away),
                    counted(account.choices, "choice")
                )
            }
        });
        let lead = accounts[1].given_away - accounts[0].given_away;
        let least = if self.review.chances.judged_by == EvaluatorKind::Solver {
            MIN_SKILL_FOR_SOLVER
        } else {
            MIN_SKILL_FOR_EXPERT
        };
        let [better, worse] = if lead > 0.0 { [Seat::First, Seat::Second] } else { [Seat::Second, Seat::First] };
        let had_far_fewer_choices = 2 * accounts[better as usize].choices < accounts[worse as usize].choices;
        if accounts.iter().any(|account| account.choices == 0) {
            format!("{first}, and {second}.")
        } else if lead.abs() < least {
            format!("they gave away about as much as each other: {first}, and {second}.")
        } else if had_far_fewer_choices {
            format!(
                "{} gave away less, but had far fewer chances to go wrong: {first}, and {second}.",
                self.name(better)
            )
        } else {
            format!("{} played better: {first}, and {second}.", self.name(better))
        }
    }

    fn turning_point(&self) -> String {
        let Some(&number) = self.review.chances.turning_points().first() else {
            return "no single turn swung the game by much.".to_owned();
        };
        let turn = &self.review.turns[number - 1];
        let [before, after] = [number - 1, number].map(|turn_number| chance(self.chance_after(turn_number, turn.seat)));
        let name = self.name(turn.seat);
        let played = turn.throws.iter().take(3).map(|played| format!("{} (“{}”)", played.throw, played.play));
        let has_mistake = self.review.throws.iter().any(|throw| throw.turn == number && throw.gives_away > 0.0);
        let cause = if has_mistake { "That" } else { "The luck of the throw" };
        format!(
            "the game turned most on turn {number}, when {name} threw {}. {cause} took {name}'s chance from {before} to {after}.",
            crate::text::list(played)
        )
    }
}

/// In whole percent, but never so that a game that is still open looks decided.
pub fn chance(chance: f64) -> String {
    Unit::Percent.write_figure(chance, 0).replace('<', "under ").replace('>', "over ")
}

pub const MEANING_OF_POINTS: &str = "Points measure the chance of winning: a fall from 50% to 40% loses 10 points.";

pub fn points(share_of_a_win: f64) -> String {
    let decimals = usize::from(share_of_a_win > 0.0 && share_of_a_win < 0.095);
    with_noun(&Unit::Points.write(share_of_a_win, decimals), "points")
}

//! Results with the luck taken out, as in the rollouts of backgammon programs.
//!
//! A throw's luck is the win chance that it gives, less the average over all the throws that might have come. That is
//! zero on average however poor the chances are, so taking it from a game's result leaves the mean as it was. With
//! good chances, little of the spread is left.

use std::ops::AddAssign;

use crate::games::{Event, Game, Outcome, Seat, State, Transcript};
use crate::policy::SharedEvaluator;
#[cfg(feature = "cli")]
use crate::stats::Estimate;
use crate::stats::Moments;

/// A result is kept as a whole number of so many parts of a win, above `-MAX_LUCK`.
const PARTS: f64 = 1e7;
/// Far more than the luck of any game can add up to.
const MAX_LUCK: f64 = 100.0;
/// Between good players with a good judge, all the spread that is left comes from rare mistakes, and a small sample may
/// hold none. So every interval allows for one more game that is off by this much.
#[cfg(feature = "cli")]
const UNSEEN_SURPRISE: f64 = 0.25;

/// The first player's results less its luck. An unfinished game counts as half a win.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LuckFree(Moments);

impl LuckFree {
    /// The chance of `seat`, unless there was no game.
    #[cfg(feature = "cli")]
    pub fn win_chance(&self, seat: Seat) -> Option<Estimate> {
        let of_first = self.0.mean()?.times(1.0 / PARTS).plus(-MAX_LUCK);
        let of_first = of_first.with_more_error(UNSEEN_SURPRISE / self.0.count as f64);
        Some(if seat == Seat::First { of_first } else { of_first.times(-1.0).plus(1.0) })
    }
}

impl AddAssign<&Self> for LuckFree {
    fn add_assign(&mut self, other: &Self) {
        self.0 += &other.0;
    }
}

/// Takes the luck out of games that all start in one state.
pub struct LuckCounter<'a, G: Game> {
    pub game: &'a G,
    pub evaluator: &'a SharedEvaluator<G>,
    pub start: State<G>,
    pub results: LuckFree,
}

impl<G: Game> LuckCounter<'_, G> {
    pub fn count(&mut self, transcript: &Transcript, outcome: Outcome) {
        let mut result = outcome.winner.map_or(0.5, |winner| f64::from(winner == Seat::First));
        for step in transcript.steps_from(self.game, self.start) {
            let Event::Throw(actual) = step.event else { continue };
            for &(throw, odds) in self.game.throws() {
                let mut thrown = step.before;
                self.game.receive(&mut thrown, throw);
                let chance = self.evaluator.chance_of(&thrown, Seat::First);
                result -= (f64::from(throw == actual) - odds) * chance;
            }
        }
        self.results.0.add(((result + MAX_LUCK) * PARTS).round() as u32, 1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chance::Seed;
    use crate::context::Context;
    use crate::engine::{Contest, Tally};
    use crate::games::puluc::Puluc;
    use crate::policy::expert::Expert;
    use crate::policy::{EvaluatorKind, Evaluators, Player, exact};
    use crate::testing::game;

    fn play(game: &Puluc, player: &Player<Puluc>, luck: &SharedEvaluator<Puluc>, games: u64, seed: u64) -> Tally {
        let mut contest = Contest::between(game, [player.clone(), player.clone()], Seed(seed));
        contest.luck = Some(luck.clone());
        contest.play_here(games, &Context::new()).unwrap()
    }

    #[test]
    fn with_perfect_players_and_chances_every_game_gives_the_exact_figure() {
        let game: Puluc = game("pieces=2");
        let context = Context::new();
        let mut evaluators = Evaluators::new(&context);
        let optimal = Player::named(&game, "optimal", &mut evaluators).unwrap();
        let solver = evaluators.get(&game, EvaluatorKind::Solver).unwrap();
        let truth = solver.chance_of(&game.start().into(), Seat::Second);
        let chance = play(&game, &optimal, &solver, 20, 1).luck_free.win_chance(Seat::Second).unwrap().value;
        assert!((chance - truth).abs() < 1e-5, "{chance} is not {truth}");
    }

    #[test]
    fn the_interval_allows_for_mistakes_too_rare_to_have_been_seen() {
        let game: Puluc = game("track=5 pieces=2");
        let context = Context::new();
        let mut evaluators = Evaluators::new(&context);
        let expert = Player::named(&game, "expert", &mut evaluators).unwrap();
        let solver = evaluators.get(&game, EvaluatorKind::Solver).unwrap();
        let truth = exact(&game, &expert, &expert, &context).unwrap().win_chance(Seat::First);
        for seed in 0..50 {
            let [low, high] =
                play(&game, &expert, &solver, 100, seed).luck_free.win_chance(Seat::First).unwrap().ends();
            assert!((low..=high).contains(&truth), "seed {seed}");
        }
    }

    #[test]
    fn the_interval_holds_the_truth_19_times_in_20_however_poor_the_chances() {
        let game: Puluc = game("track=5 pieces=2");
        let careful = Player::new(&game, "careful").unwrap();
        let truth = exact(&game, &careful, &careful, &Context::new()).unwrap().win_chance(Seat::First);
        let trained = Evaluators::new(&Context::new()).get(&game, EvaluatorKind::Expert).unwrap();
        for luck in [trained, std::sync::Arc::new(Expert::untrained(&game))] {
            let holds_truth = |&seed: &u64| {
                let [low, high] =
                    play(&game, &careful, &luck, 100, seed).luck_free.win_chance(Seat::First).unwrap().ends();
                (low..=high).contains(&truth)
            };
            let covered = (0..400).filter(holds_truth).count();
            assert!((365..=392).contains(&covered), "{covered} of 400");
        }
    }
}

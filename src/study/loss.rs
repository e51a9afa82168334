//! What the expert gives away in a decision, on average. That is a far finer measure than a match.

use crate::chance::{Faces, GameNumber, Seed, StreamKey};
use crate::context::{Cancel, Context};
use crate::error::Result;
use crate::games::{Game, Move, Phase, Playout, Seat, State, plays};
use crate::order::Order;
use crate::policy::{EvaluatorKind, SharedEvaluator};
use crate::stats::Estimate;

/// Beside the expert's own play, so many others are rolled out: those that it likes best.
const RIVALS: usize = 3;
/// The rollouts of each play, in each of two halves.
pub const ROLLOUTS_A_HALF: u64 = 216;
/// A rollout stops after so many turns, and takes the expert's judgement there.
pub const TURNS_A_ROLLOUT: u32 = 6;
/// Decisions are taken from games of at most so many turns.
const MAX_TURNS: u32 = 1000;
/// Losses are rare, and a sample may have none. So the interval allows for one of this size that it missed.
const UNSEEN_LOSS: f64 = 0.02;

pub struct LossMeter<'a, G: Game> {
    pub game: &'a G,
    pub expert: &'a SharedEvaluator<G>,
    /// The solver, or the expert again.
    pub yardstick: &'a SharedEvaluator<G>,
    pub seed: Seed,
}

impl<G: Game> LossMeter<'_, G> {
    /// Over one decision drawn from each of so many games, as a share of a win. There is none if the games have too
    /// few decisions.
    pub fn measure(&self, games: u64, context: &Context) -> Result<Option<Estimate>> {
        let task = context.task("Rolling out decisions", games);
        let key = StreamKey::new(self.seed, &format!("decisions;{}", self.game.variant().key()));
        let of_game = |&number: &u64| {
            task.advance(1);
            Ok(self.loss_in_game(key, GameNumber(number)))
        };
        let losses = Vec::from_iter(context.map_on_threads(&Vec::from_iter(1..=games), of_game)?.into_iter().flatten());
        Ok(weighted_mean(&losses))
    }

    /// The loss in one decision of a game, and the decisions that it stands for.
    fn loss_in_game(&self, key: StreamKey, number: GameNumber) -> Option<(f64, f64)> {
        let mut stream = key.stream(number);
        let (rollouts, dice) = (stream.branch(), stream.branch());
        let mut throws = Vec::new();
        let choose = |state: &State<G>, _: &mut _| Some(self.choose(state));
        Playout::new(self.game, self.game.start().into(), dice.stream(number)).play(
            MAX_TURNS,
            &mut <[Faces; 2]>::default(),
            choose,
            |step| throws.extend((step.before.phase() == Phase::Throw).then_some(step.after)),
        );
        throws.retain(|state| state.phase() == Phase::Choice && plays(self.game, state).len() > 1);
        let decision = throws.get(stream.pick(throws.len()))?;
        Some((self.loss_in(decision, rollouts), throws.len() as f64))
    }

    fn choose(&self, state: &State<G>) -> Move {
        self.expert.best_moves(state, 1, &Cancel::default()).at_rank(0)
    }

    fn loss_in(&self, state: &State<G>, key: StreamKey) -> f64 {
        let mover = state.seat();
        let mut chosen = *state;
        while chosen.phase() == Phase::Choice {
            let next = self.choose(&chosen);
            self.game.play(&mut chosen, next);
        }
        if self.yardstick.kind() == EvaluatorKind::Solver {
            return self.yardstick.chance_of(state, mover) - self.yardstick.chance_of(&chosen, mover);
        }

        let others = plays(self.game, state).into_iter().map(|(_, end)| end).filter(|end| end.sides != chosen.sides);
        let rivals = others.map(|end| (self.expert.chance_of(&end, mover), end)).highest_first(|&(chance, _)| chance);
        let ends = std::iter::once(chosen).chain(rivals.into_iter().take(RIVALS).map(|(_, end)| end));
        let chances: Vec<[f64; 2]> = ends.map(|end| [0, 1].map(|half| self.roll_out(&end, mover, key, half))).collect();
        // The play that did best was partly lucky. So each half picks a play, and the other half says what it gains.
        let gain = |picking: usize| {
            let best = chances.iter().rev().highest(|halves| halves[picking]).unwrap_or(&chances[0]);
            best[1 - picking] - chances[0][1 - picking]
        };
        gain(0).midpoint(gain(1))
    }

    /// Every play of a decision gets the same throws.
    fn roll_out(&self, start: &State<G>, seat: Seat, key: StreamKey, half: u64) -> f64 {
        let chance_in = |number: u64| {
            let mut playout = Playout::new(self.game, *start, key.stream(GameNumber(half * ROLLOUTS_A_HALF + number)));
            if start.phase() != Phase::Won {
                playout.play(TURNS_A_ROLLOUT, &mut Default::default(), |state, _| Some(self.choose(state)), |_| ());
            }
            self.expert.chance_of(playout.state(), seat)
        };
        (0..ROLLOUTS_A_HALF).map(chance_in).sum::<f64>() / ROLLOUTS_A_HALF as f64
    }
}

/// The mean of some values with their weights, and its 95% interval.
fn weighted_mean(samples: &[(f64, f64)]) -> Option<Estimate> {
    const LEAST_SAMPLES: usize = 20;
    if samples.len() < LEAST_SAMPLES {
        return None;
    }
    let total: f64 = samples.iter().map(|(_, weight)| weight).sum();
    let mean = samples.iter().map(|(value, weight)| value * weight).sum::<f64>() / total;
    let squares: f64 = samples.iter().map(|(value, weight)| ((value - mean) * weight / total).powi(2)).sum();
    let unseen = UNSEEN_LOSS / samples.len() as f64;
    Some(Estimate::student(mean, (squares + unseen * unseen).sqrt(), samples.len() as f64 - 1.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sample_without_a_loss_does_not_rule_one_out() {
        let errors = [20, 2000].map(|size| weighted_mean(&vec![(0.0, 1.0); size]).unwrap().error);
        assert!(errors[0] > 50.0 * errors[1] && errors[1] > 0.0);
    }
}

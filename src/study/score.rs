//! A policy scored exactly: what it wins, and where it gives most away.

use itertools::Itertools;

use crate::chance::Throw;
use crate::context::Context;
use crate::error::Result;
use crate::games::{Game, Phase, Play, Seat, State, describe_play, plays};
use crate::order::Order;
use crate::policy::{Evaluators, Player, PolicyName};
use crate::solve::{Exact, Foreseen, Index, Predictable, Purpose, Solution, TIE, check_size, evaluate_with_visits};

/// The positions that are looked at in one go.
const SLOTS_AT_ONCE: usize = 1024;

pub struct Score {
    /// By the policy's seat. A handicap above 0 is the policy's to give, from either.
    pub seatings: [Exact; 2],
    /// The costliest first.
    pub mistakes: Vec<Mistake>,
}

/// A throw that the policy plays worse than it could.
pub struct Mistake {
    pub position: String,
    pub is_second_throw: bool,
    pub throw: Throw,
    /// The worst of the plays that it may make.
    pub played: String,
    pub best: String,
    /// The win chance that it loses there on average, if both sides play at their best afterwards.
    pub gives_away: f64,
    /// How often it gets this throw here in a game, over both seatings.
    pub times_a_game: f64,
}

impl Mistake {
    /// Against best play in a level game that always ends, all the costs add up to what the policy lacks of a half.
    pub fn cost(&self) -> f64 {
        self.gives_away * self.times_a_game
    }
}

impl Score {
    /// Scores the first of the `names` against the second, and lists up to so many `mistakes`.
    pub fn of<G: Game>(
        game: &G,
        names: [&PolicyName; 2],
        mistakes: usize,
        evaluators: &mut Evaluators<'_, G>,
        context: &Context,
    ) -> Result<Self> {
        names.into_iter().try_for_each(PolicyName::check_predictable)?;
        check_size(game, Purpose::Pair, context)?;
        let policy = &Player::prepare(game, names[0], evaluators)?;
        let opponent = &Player::prepare(game, names[1], evaluators)?;
        let swapped: G = game.variant().with_seats_swapped().game();
        let (as_first, mut visits) = evaluate_with_visits(game, [policy, opponent], Seat::First, context)?;
        let (as_second, more) = evaluate_with_visits(&swapped, [opponent, policy], Seat::Second, context)?;
        for (mean, more) in visits.iter_mut().zip(more) {
            *mean = (*mean + more) / 2.0;
        }
        let mistakes = match mistakes {
            0 => Vec::new(),
            most => {
                Critic { game, policy, solution: &*evaluators.solution(game)? }.costliest(&visits, most, context)?
            }
        };
        Ok(Self { seatings: [as_first, as_second], mistakes })
    }
}

struct Critic<'a, G: Game> {
    game: &'a G,
    policy: &'a Player<G>,
    solution: &'a Solution<G>,
}

impl<G: Game> Critic<'_, G> {
    /// Goes through the slots from the most visited down, until no mistake in the rest could cost enough to be listed.
    fn costliest(&self, visits: &[f64], most: usize, context: &Context) -> Result<Vec<Mistake>> {
        let index = self.game.index();
        let slots = visits.iter().positions(|&times| times > 0.0).highest_first(|&slot| visits[slot]);
        let mut mistakes: Vec<Mistake> = Vec::new();
        for slots in slots.chunks(SLOTS_AT_ONCE) {
            context.check_cancelled()?;
            if mistakes.get(most - 1).is_some_and(|last| last.cost() >= visits[slots[0]]) {
                break;
            }
            let starts = slots.iter().filter_map(|&slot| Some((index.state(slot as u32)?, visits[slot]))).collect_vec();
            let foreseen = self.policy.foresee(self.game, starts.iter().map(|&(start, _)| start))?;
            for ((start, times), &(throw, odds)) in starts.iter().cartesian_product(self.game.throws()) {
                mistakes.extend(self.mistake(start, throw, times * odds, &foreseen));
            }
            mistakes = mistakes.highest_first(Mistake::cost);
            mistakes.truncate(most);
        }
        Ok(mistakes)
    }

    fn mistake(&self, start: &State<G>, throw: Throw, times_a_game: f64, foreseen: &Foreseen<G>) -> Option<Mistake> {
        let mut state = *start;
        self.game.receive(&mut state, throw);
        let chance_in = |end: &State<G>| self.solution.chance_of(end, Seat::First);
        let all = plays(self.game, &state).into_iter().map(|(play, end)| (play, chance_in(&end)));
        let (best, best_chance) = all.highest(|&(_, chance)| chance)?;

        let (mut gives_away, mut worst) = (0.0, (best.clone(), best_chance));
        let mut open = vec![(Play::new(), state, 1.0)];
        while let Some((play, now, share)) = open.pop() {
            if now.phase() != Phase::Choice {
                gives_away += share * (best_chance - chance_in(&now));
                worst = if chance_in(&now) < worst.1 { (play, chance_in(&now)) } else { worst };
                continue;
            }
            for (candidate, chance) in self.policy.chances_of_moves(self.game, &now, foreseen) {
                let mut next = now;
                self.game.play(&mut next, candidate);
                open.push((play.iter().copied().chain([candidate]).collect(), next, share * chance));
            }
        }
        (gives_away > TIE).then(|| Mistake {
            position: start.seen_by(Seat::First).to_string(),
            is_second_throw: start.turn != Default::default(),
            throw,
            played: describe_play(self.game, &state, &worst.0),
            best: describe_play(self.game, &state, &best),
            gives_away,
            times_a_game,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::buffa::Buffa;
    use crate::games::puluc::Puluc;
    use crate::policy::UserNames;
    use crate::testing::game;

    fn score<G: Game>(game: &G, policy: &str, mistakes: usize) -> Score {
        let names = [policy, "optimal"]
            .map(|name| PolicyName::parse(game.variant().kind(), name, &UserNames::default()).unwrap());
        let context = &Context::new();
        Score::of(game, names.each_ref(), mistakes, &mut Evaluators::new(context), context).unwrap()
    }

    #[test]
    fn the_costs_of_all_mistakes_are_what_a_policy_lacks_of_a_half() {
        fn check<G: Game>(game: &G, policy: &str) {
            let Score { seatings: [first, second], mistakes } = score(game, policy, usize::MAX);
            let lacks = 0.5 - (first.win_chance(Seat::First) + second.win_chance(Seat::Second)) / 2.0;
            let costs: f64 = mistakes.iter().map(Mistake::cost).sum();
            assert!(lacks > 0.001 && (lacks - costs).abs() < 1e-5, "{lacks} against {costs}");
        }
        check::<Puluc>(&game("pieces=2 throw_mode=two"), "careful@0.1");
        check::<Buffa>(&game("track=12 pieces=1"), "random");
    }

    #[test]
    fn a_short_list_is_the_head_of_the_whole() {
        let game: Puluc = game("pieces=3 track=7");
        let costs = |most| score(&game, "hunter", most).mistakes.iter().take(5).map(Mistake::cost).collect_vec();
        assert_eq!(costs(5), costs(usize::MAX));
    }
}

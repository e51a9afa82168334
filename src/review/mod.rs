//! One game, with each change of the win chance put down to luck or to a mistake.
//!
//! A throw's luck is what it does to the thrower's chance if it is then played at its best. What the play falls short
//! of that is given away. So the two add up to every change, from the start to the result.

mod turns;

use itertools::Itertools;

#[cfg(feature = "cli")]
pub use self::turns::PlayedThrow;
pub use self::turns::{Turn, WinChances};
use crate::chance::Throw;
use crate::games::{Event, Game, Numbering, Phase, Play, Seat, State, Transcript, plays};
use crate::order::Order;
use crate::policy::SharedEvaluator;

/// A play that falls short by less than this is as good as the best: the solver cannot tell them apart.
const TIE: f64 = 1e-6;

pub struct Review<G: Game> {
    pub game: G,
    pub numbering: Numbering,
    pub throws: Vec<ReviewedThrow<G>>,
    pub turns: Vec<Turn<G>>,
    pub chances: WinChances,
    /// Nobody, if the game is unfinished.
    pub winner: Option<Seat>,
}

pub struct ReviewedThrow<G: Game> {
    /// From 1.
    pub turn: usize,
    pub seat: Seat,
    pub throw: Throw,
    /// Once the throw has been made.
    pub state: State<G>,
    pub play: Play,
    /// It is the play that was made, if that is as good as any.
    pub best_play: Play,
    /// Whether its plays lead to more than one position.
    pub had_choice: bool,
    /// These three are the thrower's, as fractions of a win. The chance is that after the play.
    pub luck: f64,
    pub gives_away: f64,
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub chance: f64,
}

/// What one player's throws and plays add up to.
#[derive(Clone, Copy, Debug, Default)]
pub struct Account {
    pub luck: f64,
    pub given_away: f64,
    pub choices: usize,
}

impl<G: Game> ReviewedThrow<G> {
    #[cfg(feature = "cli")]
    pub fn first_win_chance(&self) -> f64 {
        if self.seat == Seat::First { self.chance } else { 1.0 - self.chance }
    }
}

impl<G: Game> Review<G> {
    /// Every throw of the transcript must have been played out.
    pub fn of(game: &G, transcript: &Transcript, numbering: Numbering, evaluator: &SharedEvaluator<G>) -> Self {
        let steps = transcript.steps(game).collect_vec();
        let mut throws = Vec::new();
        let mut turn = 1;
        for steps in steps.chunk_by(|_, next| matches!(next.event, Event::Move(_))) {
            let [thrown, last] = [&steps[0], &steps[steps.len() - 1]];
            let Event::Throw(throw) = thrown.event else { unreachable!("a game begins with a throw") };
            let seat = thrown.before.seat();
            let moves =
                steps.iter().filter_map(|step| if let Event::Move(made) = step.event { Some(made) } else { None });
            let play: Play = moves.collect();
            let chance = evaluator.chance_of(&last.after, seat);

            let judged =
                plays(game, &thrown.after).into_iter().map(|(play, end)| (play, evaluator.chance_of(&end, seat)));
            let judged = judged.collect_vec();
            let better = judged.iter().filter(|(_, other)| *other > chance + TIE).highest(|(_, other)| *other);
            let (best_play, best_chance) = better.cloned().unwrap_or((play.clone(), chance));
            throws.push(ReviewedThrow {
                turn,
                seat,
                throw,
                state: thrown.after,
                play,
                best_play,
                had_choice: judged.len() > 1,
                luck: best_chance - evaluator.chance_of(&thrown.before, seat),
                gives_away: best_chance - chance,
                chance,
            });
            turn += usize::from(last.ends_turn());
        }

        let turns = Turn::all(game, transcript, numbering);
        let chances = WinChances::of(game, &turns, evaluator);
        let winner = steps.last().map(|step| step.after).filter(|end| end.phase() == Phase::Won).map(|end| end.seat());
        Self { game: game.clone(), numbering, throws, turns, chances, winner }
    }

    pub fn account(&self, seat: Seat) -> Account {
        let mut account = Account::default();
        for throw in self.throws.iter().filter(|throw| throw.seat == seat) {
            account.luck += throw.luck;
            account.given_away += throw.gives_away;
            account.choices += usize::from(throw.had_choice);
        }
        account
    }

    /// The plays that gave away enough to learn from, the costliest first.
    pub fn costly_mistakes(&self) -> Vec<&ReviewedThrow<G>> {
        self.throws.iter().filter(|throw| throw.gives_away >= Self::COSTLY).highest_first(|throw| throw.gives_away)
    }

    /// What a costly mistake gives away, at the least.
    pub const COSTLY: f64 = 0.02;

    /// One way to play a throw, in the numbers that the players use.
    pub fn describe(&self, throw: &ReviewedThrow<G>, play: &Play) -> String {
        self.numbering.describe(&self.game, &throw.state, play)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::chance::{GameNumber, Seed};
    use crate::context::Context;
    use crate::engine::Contest;
    use crate::games::buffa::Buffa;
    use crate::games::puluc::Puluc;
    use crate::policy::{EvaluatorKind, Evaluators, Player};
    use crate::testing::{game, seeded};

    /// Some games of `optimal`, going first, against `random`.
    fn reviews<G: Game>(rules: &str, judged_by: EvaluatorKind) -> Vec<Review<G>> {
        let game: G = game(rules);
        let context = Context::new();
        let mut evaluators = Evaluators::new(&context);
        let players = ["optimal", "random"].map(|name| Player::named(&game, name, &mut evaluators).unwrap());
        let evaluator = evaluators.get(&game, judged_by).unwrap();
        let contest = Contest::between(&game, players, Seed(1));
        let review = |number| {
            let (transcript, _) = contest.replay(GameNumber(number), &context).unwrap();
            Review::of(&game, &transcript, Numbering::Own, &evaluator)
        };
        (1..=30).map(review).collect()
    }

    fn assert_adds_up<G: Game>(review: &Review<G>) {
        let [first, second] = Seat::BOTH.map(|seat| review.account(seat));
        let sum = review.chances.by_turn[0] + first.luck - first.given_away - second.luck + second.given_away;
        let result = f64::from(review.winner == Some(Seat::First));
        assert!((sum - result).abs() < 1e-6, "it adds up to {sum}, not {result}");
    }

    fn assert_sound<G: Game>(rules: &str) {
        let by_solver = reviews::<G>(rules, EvaluatorKind::Solver);
        for review in by_solver.iter().chain(&reviews::<G>(rules, EvaluatorKind::Expert)) {
            assert_adds_up(review);
        }
        let given_away = |seat| by_solver.iter().map(|review| review.account(seat).given_away).sum::<f64>();
        assert_eq!(given_away(Seat::First), 0.0, "under {rules}, optimal gives something away");
        assert!(given_away(Seat::Second) > 0.1, "under {rules}, random gives nothing away");
    }

    proptest! {
        #![proptest_config(seeded(6))]

        #[test]
        fn luck_and_mistakes_add_up_to_the_result_and_best_play_gives_nothing_away(
            rule in "rule=(forward|home) throw_mode=(one|two) again=(never|highest|capture) rescue=(instant|escort)",
        ) {
            assert_sound::<Puluc>(&format!("track=7 pieces=2 {rule}"));
        }
    }

    #[test]
    fn the_same_holds_in_buffa() {
        assert_sound::<Buffa>("track=12 pieces=2 dice=2");
    }
}

//! The games of Puluc's expert against itself, as examples to learn from.
//!
//! Each position becomes an example. Its target is the expert's own opinion one throw later, corrected by a share of
//! how far its opinions after that proved wrong. With a teacher, the target is the true chance.

use std::ops::Range;

use arrayvec::ArrayVec;

use super::inputs::puluc::PulucEncoder;
use super::learnable::{Encoder, Input, TrainingPlan};
use super::network::Network;
use super::search::{SHORTLIST, shortlist};
use super::weighing::Weigher;
use crate::chance::{Faces, Stream, Throw, threshold};
use crate::games::puluc::Puluc;
use crate::games::{Game, Phase, Pile, Position, Rules, Seat, Side, State};
use crate::solve::Solution;

/// A round ends with the game that brings it to so many examples.
pub const EXAMPLES_A_ROUND: usize = 2048;
/// Of 100 throws, so many are played at random, to show the expert positions that it would avoid.
const RANDOM_PLAYS: u32 = 5;
/// Of 100 games, so many have one player who makes many plays at random, as the expert's opponents may.
const CARELESS_GAMES: u32 = 5;
const RANDOM_PLAYS_IF_CARELESS: u32 = 40;
/// Of 100 games, so many start with one side short of pieces, so that any position can be judged.
const UNEVEN_GAMES: u32 = 5;

/// The examples of some games.
#[derive(Default)]
pub struct Round {
    pub examples: Vec<Example>,
    /// The examples that one throw could have led to. The last of each is the one that it did lead to.
    pub groups: Vec<Range<usize>>,
    /// Those of every example, one after another.
    inputs: Vec<Input>,
}

impl Round {
    #[inline(always)]
    pub fn inputs_of(&self, example: &Example) -> &[Input] {
        &self.inputs[example.inputs.clone()]
    }

    /// The same examples, with each input replaced by its parts.
    #[cfg(feature = "cli")]
    pub fn in_parts<'p>(mut self, parts_of: impl Fn(Input) -> &'p [Input]) -> Self {
        let mut parts = Vec::with_capacity(3 * self.inputs.len());
        for example in &mut self.examples {
            let first_part = parts.len();
            for &input in &self.inputs[example.inputs.clone()] {
                parts.extend_from_slice(parts_of(input));
            }
            example.inputs = first_part..parts.len();
        }
        Self { inputs: parts, ..self }
    }
}

/// A position before a throw. Its chances are those of the player to throw.
pub struct Example {
    /// Where its inputs are among those of the round.
    inputs: Range<usize>,
    pub stage: u8,
    pub first_log_odds: f32,
    /// What the expert should have thought.
    pub target: f32,
    /// What it thought.
    chance: f32,
    seat: Seat,
    was_played_at_random: bool,
}

impl Example {
    /// What turns a change in its chance into a change in the first player's.
    #[inline(always)]
    pub fn sign(&self) -> f32 {
        if self.seat == Seat::First { 1.0 } else { -1.0 }
    }
}

/// The states that the last throw could have led to, and did not.
type Rivals = ArrayVec<State<Puluc>, SHORTLIST>;

/// Two chances of the player who threw.
struct ThrowPlayed {
    /// After the best play, averaged over all the throws, which takes their luck out.
    target: f32,
    /// After the play that was made.
    chance_after: f32,
}

pub struct SelfPlay<'a> {
    pub weigher: &'a Weigher<Puluc, PulucEncoder>,
    pub network: &'a Network,
    pub plan: TrainingPlan,
    pub teacher: Option<&'a Solution<Puluc>>,
    pub stream: &'a mut Stream,
}

impl SelfPlay<'_> {
    pub fn round(mut self) -> Round {
        let mut round = Round::default();
        while round.examples.len() < EXAMPLES_A_ROUND {
            let first_group = round.groups.len();
            self.play_game(&mut round);
            pass_errors_back(&mut round.examples, &round.groups[first_group..], self.plan.lambda);
        }
        round
    }

    /// Plays until the result is sure or the game seems endless, and adds an example for each throw.
    fn play_game(&mut self, round: &mut Round) {
        let game = &self.weigher.game;
        let max_throws = 300 + 30 * usize::from(game.track().0) * usize::from(game.pieces().0);
        let careless_seat = self.happens(CARELESS_GAMES).then(|| Seat::BOTH[self.stream.pick(2)]);
        let mut state = self.start();
        let mut chance = self.chance_of(&state, state.seat());
        let mut rivals = Rivals::new();
        for _ in 0..max_throws {
            let Some(example) = self.example(&state, chance, round) else { return };
            let first_example = round.examples.len();
            for rival in &rivals {
                self.add_rival(rival, round);
            }
            let seat = state.seat();
            let is_careless = careless_seat == Some(seat);
            let at_random = self.happens(if is_careless { RANDOM_PLAYS_IF_CARELESS } else { RANDOM_PLAYS });
            let ThrowPlayed { target, chance_after } = self.throw_and_play(&mut state, at_random, &mut rivals);
            round.examples.push(Example { target, was_played_at_random: at_random, ..example });
            round.groups.push(first_example..round.examples.len());
            if state.phase() == Phase::Won {
                return;
            }
            chance = if state.seat() == seat { chance_after } else { 1.0 - chance_after };
        }
    }

    /// The example of a state, with its target still to be found. There is nothing to learn of a foregone result.
    fn example(&self, state: &State<Puluc>, chance: f32, round: &mut Round) -> Option<Example> {
        let first_input = round.inputs.len();
        let direct = self.weigher.encoder.read(&self.weigher.game, state, |input| round.inputs.push(input));
        direct.foregone.is_none().then(|| Example {
            inputs: first_input..round.inputs.len(),
            stage: direct.stage,
            first_log_odds: direct.first_log_odds,
            target: chance,
            chance,
            seat: state.seat(),
            was_played_at_random: false,
        })
    }

    fn add_rival(&self, state: &State<Puluc>, round: &mut Round) {
        if let Some(example) = self.example(state, 0.0, round) {
            round.examples.push(Example { target: self.target(state, None), ..example });
        }
    }

    fn happens(&mut self, times_in_100: u32) -> bool {
        self.stream.word() < threshold(times_in_100, 100)
    }

    fn start(&mut self) -> State<Puluc> {
        let game = &self.weigher.game;
        let Position { mut own, mut enemy } = game.start();
        if self.happens(UNEVEN_GAMES) {
            let fewer = [Pile { count: 1 + self.stream.pick(game.pieces().0.into()) as u8, ..Pile::default() }];
            let short_side = if self.happens(50) { &mut own } else { &mut enemy };
            *short_side = Side::from_piles(&fewer, &[]);
        }
        Position { own, enemy }.into()
    }

    #[inline(always)]
    fn chance_of(&self, state: &State<Puluc>, seat: Seat) -> f32 {
        self.weigher.opinion(self.network, state, seat).chance
    }

    fn throw_and_play(&mut self, state: &mut State<Puluc>, at_random: bool, rivals: &mut Rivals) -> ThrowPlayed {
        let game = &self.weigher.game;
        let before = *state;
        let throw = game.cast(self.stream, &mut Faces::default());
        game.receive(state, throw);

        let thrown = *state;
        let best = (state.phase() == Phase::Choice).then(|| self.weigher.best_play(self.network, state));
        let chance_after = match best {
            Some(best) if !at_random => {
                for chosen in best.play.moves() {
                    game.play(state, chosen);
                }
                best.opinion.chance
            }
            _ => {
                while state.phase() == Phase::Choice {
                    game.play(state, state.moves().pick(self.stream));
                }
                self.chance_of(state, before.seat())
            }
        };
        rivals.clear();
        if self.plan.rivals > 0 && thrown.moves().len() > 1 {
            let candidates = shortlist(|visit| self.weigher.weigh_plays(self.network, &thrown, visit));
            let ends = candidates.into_iter().map(|candidate| candidate.end);
            let others = ends.filter(|end| end.sides != state.sides && end.phase() != Phase::Won);
            rivals.extend(others.take(self.plan.rivals));
        }
        let at_best = best.map_or(chance_after, |best| best.opinion.chance);
        ThrowPlayed { target: self.target(&before, Some((throw, at_best))), chance_after }
    }

    /// The thrower's true chance if there is a teacher, and otherwise its chance after the best play, averaged over the
    /// throws. That of one throw may be known already.
    fn target(&self, state: &State<Puluc>, known: Option<(Throw, f32)>) -> f32 {
        if let Some(solution) = self.teacher {
            return solution.chance_of(state, state.seat()) as f32;
        }
        let game = &self.weigher.game;
        let mut mean = 0.0;
        for &(throw, odds) in game.throws() {
            let chance = match known {
                Some((known_throw, chance)) if known_throw == throw => chance,
                _ => {
                    let mut thrown = *state;
                    game.receive(&mut thrown, throw);
                    self.chance_of(&thrown, state.seat())
                }
            };
            mean += odds as f32 * chance;
        }
        mean
    }
}

/// Adds to each target of one game a share of the error in the position that followed. What follows a random play
/// says nothing about the position before it.
fn pass_errors_back(examples: &mut [Example], groups: &[Range<usize>], lambda: f32) {
    let mut first_seats_error = 0.0;
    for group in groups.iter().rev() {
        let played = &mut examples[group.end - 1];
        if !played.was_played_at_random {
            played.target += lambda * played.sign() * first_seats_error;
        }
        first_seats_error = played.sign() * (played.target - played.chance);
    }
}

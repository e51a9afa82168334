//! The expert's games against itself, as examples to learn from.
//!
//! Each position becomes an example. Its target is the expert's own opinion one throw later, corrected by a share of
//! how far its opinions after that proved wrong.

use std::ops::Range;

use super::evaluator::Evaluator;
use super::network::Network;
use crate::chance::{Faces, Stream, Throw, threshold};
use crate::games::{Course, Game, Input, Phase, Pile, Position, Reader, Seat, Side, State};

/// A round ends with the game that brings it to so many throws.
pub const THROWS_A_ROUND: usize = 2048;
/// Of 100 games, so many have one player who makes many plays at random, as the expert's opponents may.
const CARELESS_GAMES: u32 = 5;
const RANDOM_PLAYS_IF_CARELESS: u32 = 40;
/// Of 100 games, so many start with one side short of pieces, so that any position can be judged.
const UNEVEN_GAMES: u32 = 5;

/// The examples of some games.
#[derive(Default)]
pub struct Round {
    pub examples: Vec<Example>,
    /// Those of every example, one after another.
    inputs: Vec<Input>,
}

impl Round {
    #[inline(always)]
    pub fn inputs_of(&self, example: &Example) -> &[Input] {
        &self.inputs[example.inputs.clone()]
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

/// Two chances of the player who threw.
struct ThrowPlayed {
    /// After the best play: of the actual throw or, where luck is taken out, of the average one.
    target: f32,
    /// After the play that was made.
    chance_after: f32,
}

pub struct SelfPlay<'a, G: Game> {
    pub evaluator: &'a Evaluator<G>,
    pub network: &'a Network,
    pub course: Course,
    pub stream: &'a mut Stream,
}

impl<G: Game> SelfPlay<'_, G> {
    pub fn round(mut self) -> Round {
        let mut round = Round::default();
        while round.examples.len() < THROWS_A_ROUND {
            let first_example = round.examples.len();
            self.play_game(&mut round);
            pass_errors_back(&mut round.examples[first_example..], self.course.lambda);
        }
        round
    }

    /// Plays until the result is sure or the game seems endless, and adds an example for each throw.
    fn play_game(&mut self, round: &mut Round) {
        let Evaluator { game, reader } = self.evaluator;
        let max_throws = 300 + 30 * usize::from(game.track().0) * usize::from(game.pieces().0);
        let careless_seat = self.happens(CARELESS_GAMES).then(|| Seat::BOTH[self.stream.pick(2)]);
        let mut state = self.start();
        let mut chance = self.chance_of(&state, state.seat());
        for _ in 0..max_throws {
            let first_input = round.inputs.len();
            let reading = reader.read(game, &state, |input| round.inputs.push(input));
            if reading.foregone.is_some() {
                return;
            }
            let seat = state.seat();
            let is_careless = careless_seat == Some(seat);
            let at_random = self.happens(if is_careless { RANDOM_PLAYS_IF_CARELESS } else { self.course.random_plays });
            let ThrowPlayed { target, chance_after } = self.throw_and_play(&mut state, at_random);
            round.examples.push(Example {
                inputs: first_input..round.inputs.len(),
                stage: reading.stage,
                first_log_odds: G::LOG_ODDS_OF_LEAD * reading.lead,
                target,
                chance,
                seat,
                was_played_at_random: at_random,
            });
            if state.phase() == Phase::Won {
                return;
            }
            chance = if state.seat() == seat { chance_after } else { 1.0 - chance_after };
        }
    }

    fn happens(&mut self, times_in_100: u32) -> bool {
        self.stream.word() < threshold(times_in_100, 100)
    }

    fn start(&mut self) -> State<G> {
        let game = &self.evaluator.game;
        let Position { mut own, mut enemy } = game.start();
        if self.happens(UNEVEN_GAMES) {
            let fewer = [Pile { count: 1 + self.stream.pick(game.pieces().0.into()) as u8, ..Pile::default() }];
            let short_side = if self.happens(50) { &mut own } else { &mut enemy };
            *short_side = G::Side::from_piles(&fewer, &[]);
        }
        Position { own, enemy }.into()
    }

    #[inline(always)]
    fn chance_of(&self, state: &State<G>, seat: Seat) -> f32 {
        self.evaluator.opinion(self.network, state, seat).chance
    }

    fn throw_and_play(&mut self, state: &mut State<G>, at_random: bool) -> ThrowPlayed {
        let game = &self.evaluator.game;
        let before = *state;
        let throw = game.cast(self.stream, &mut Faces::default());
        game.receive(state, throw);

        let best = (state.phase() == Phase::Choice).then(|| self.evaluator.best_play(self.network, state));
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
        let at_best = best.map_or(chance_after, |best| best.opinion.chance);
        let target = if self.course.removes_luck { self.mean_over_throws(&before, throw, at_best) } else { at_best };
        ThrowPlayed { target, chance_after }
    }

    /// The thrower's chance after the best play, averaged over the throws. That of one throw is known already.
    fn mean_over_throws(&self, state: &State<G>, known_throw: Throw, known_chance: f32) -> f32 {
        let game = &self.evaluator.game;
        let mut mean = 0.0;
        for &(throw, odds) in game.throws() {
            let chance = if throw == known_throw {
                known_chance
            } else {
                let mut thrown = *state;
                game.receive(&mut thrown, throw);
                self.chance_of(&thrown, state.seat())
            };
            mean += odds as f32 * chance;
        }
        mean
    }
}

/// Adds to each target of one game a share of the error in the position that followed. What follows a random play
/// says nothing about the position before it.
fn pass_errors_back(examples: &mut [Example], lambda: f32) {
    let mut first_seats_error = 0.0;
    for example in examples.iter_mut().rev() {
        let sign = if example.seat == Seat::First { 1.0 } else { -1.0 };
        if !example.was_played_at_random {
            example.target += lambda * sign * first_seats_error;
        }
        first_seats_error = sign * (example.target - example.chance);
    }
}

//! The scout: a small network that scores every play of a throw.
//!
//! All that it is told of the enemy is from before the throw. So a move changes only the inputs of its two points, and
//! the sums of the hidden units are carried down the tree of moves. The scout learns to score each play by its merit
//! as the judge sees it, give or take a number that all the plays share.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;

use super::reader::{BLOCKING_RANGE, PLACES, READINGS, Reader, STAGES};
use crate::chance::Stream;
use crate::games::buffa::Buffa;
use crate::games::buffa::tree::{MAX_PLAYS, Shift};
use crate::games::{PackedPlay, Rules, Space, Spaces, State};
use crate::policy::expert::inputs::{COUNTS, InputRange};
use crate::policy::expert::learnable::Input;
use crate::policy::expert::learner::{FINEST_STEP, Learner};
use crate::policy::expert::network::{Hidden, Network, ONE, Sum, chance_from_log_odds};

/// One of the mover's pieces: its place, and the pieces under it. The place after the last is for those that the play
/// bears off.
const OWN: InputRange<2> = InputRange::first([PLACES + 1, COUNTS]);
/// A place, and the enemy's pieces on it.
const ENEMY: InputRange<2> = OWN.then([PLACES, COUNTS]);
/// A lone piece: the sixth of the board that it is in, the enemy's pieces in hand, the enemy's points within one die of
/// it, and those within two more.
const LONE: InputRange<4> = ENEMY.then([6, 3, 4, 4]);
/// A closed point: whether the enemy has a piece in hand, and the distance from its rearmost piece.
const WALL: InputRange<2> = LONE.then([2, BLOCKING_RANGE as usize + 1]);
/// The place of an enemy that the play hits.
const HIT: InputRange<1> = WALL.then([PLACES]);
const RULES: InputRange<1> = HIT.then([READINGS]);
pub const INPUTS: usize = RULES.end();

/// The score that stands for 1.
const SCORE_OF_ONE: i32 = 256;

/// A play with its score in the high bits, so that plays sort by their scores.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Scored(i64);

impl Scored {
    const SCORE_OF_WIN: i32 = i16::MAX as i32;

    #[inline(always)]
    fn new(score: i32, play: PackedPlay) -> Self {
        Self((i64::from(score) << PackedPlay::BITS) | play.0.cast_signed())
    }

    #[inline(always)]
    pub fn score(self) -> i32 {
        (self.0 >> PackedPlay::BITS) as i32
    }

    /// The lowest play whose odds are within a factor of e to the power `gap`.
    #[inline(always)]
    pub fn lowered(self, gap: f32) -> Self {
        let score = self.score() - (gap * SCORE_OF_ONE as f32) as i32;
        Self::new(score.max(i16::MIN.into()), PackedPlay::default())
    }

    #[inline(always)]
    pub fn play(self) -> PackedPlay {
        PackedPlay(self.0.cast_unsigned() & ((1 << PackedPlay::BITS) - 1))
    }
}

pub type ScoredPlays = ArrayVec<Scored, MAX_PLAYS>;

/// What stays the same over the plays of one throw.
pub struct Scene<'a> {
    reader: &'a Reader,
    state: &'a State<Buffa>,
    stage: u8,
    /// The enemy's points and its hand, in the mover's numbers.
    oncoming: Spaces,
    last_enemy: Space,
    enemies_in_hand: u8,
}

/// What one more piece on a point adds to the hidden units.
struct Steps<'n> {
    /// The first piece, the second, and the first if it hits.
    special: [Hidden; 3],
    /// By the pieces under it.
    usual: &'n [Hidden; COUNTS],
}

impl Steps<'_> {
    #[inline(always)]
    fn onto(&self, pieces: u8, hits: bool) -> &Hidden {
        let special = &self.special[usize::from(pieces + 2 * u8::from(hits)).min(2)];
        select_unpredictable(pieces < 2, special, &self.usual[usize::from(pieces) % COUNTS])
    }
}

impl<'a> Scene<'a> {
    #[inline(always)]
    pub fn new(reader: &'a Reader, state: &'a State<Buffa>) -> Self {
        let board = reader.game.board();
        Self {
            reader,
            state,
            stage: reader.stage(state.own(), state.enemy()),
            oncoming: board.mirrored(state.enemy().occupied()),
            last_enemy: board.opposite(state.enemy().rearmost()),
            enemies_in_hand: state.enemy().count_at(Space::HOME),
        }
    }

    #[inline(always)]
    fn place(&self, point: Space) -> u8 {
        if point == self.reader.game.off() { PLACES as u8 } else { self.reader.place(point) }
    }

    /// The inputs of a lone piece and of a closed point, if the enemy has yet to pass this point.
    #[inline(always)]
    fn standing(&self, point: Space) -> Option<[Input; 2]> {
        if point == Space::HOME || point >= self.last_enemy {
            return None;
        }
        let ahead = Spaces(self.oncoming.0 >> (point.0 + 1));
        let near = (ahead & Spaces::below(Space(6))).size();
        let far = (ahead & Spaces::below(Space(18))).size() - near;
        let lone = LONE.at_most([(self.place(point) - 1) / 4, self.enemies_in_hand.min(2), near.min(3), far]);
        Some([lone, WALL.at_most([self.enemies_in_hand.min(1), self.last_enemy.0 - point.0 - 1])])
    }

    /// Calls `switch_on` with the inputs of the play that leads to `end`. For the state itself they are those of no move.
    #[inline(always)]
    fn read(&self, end: &State<Buffa>, mut switch_on: impl FnMut(Input)) {
        let game = &self.reader.game;
        let mover = self.state.seat();
        switch_on(RULES.at([self.reader.reading_of_rules()]));
        for (point, count) in self.state.enemy().counts() {
            switch_on(ENEMY.at([self.place(point), count]));
        }
        for (point, count) in end.side(mover).counts() {
            for under in 0..count {
                switch_on(OWN.at([self.place(point), under]));
            }
            if let Some([lone, closed]) = self.standing(point) {
                switch_on(if count == 1 { lone } else { closed });
            }
        }
        for under in 0..self.state.own().count_on(Spaces::ALL) - end.side(mover).count_on(Spaces::ALL) {
            switch_on(OWN.at([self.place(game.off()), under]));
        }
        for point in self.state.enemy().occupied() & !end.side(mover.other()).occupied() {
            switch_on(HIT.at([self.place(game.board().opposite(point))]));
        }
    }

    #[inline(always)]
    fn steps<'n>(&self, scout: &'n Network, point: Space) -> Steps<'n> {
        let place = self.place(point);
        let (mut first, mut second) = (scout.empty_sum(), scout.empty_sum());
        first.add(OWN.at([place, 0]));
        second.add(OWN.at([place, 1]));
        if let Some([lone, closed]) = self.standing(point) {
            first.add(lone);
            second.remove(lone);
            second.add(closed);
        }
        let mut hitting = first;
        hitting.add(HIT.at_most([place]));
        let usual = scout.inputs[OWN.at([place, 0]).0.into()..].first_chunk().expect("other inputs follow these");
        Steps { special: [first.hidden(), second.hidden(), hitting.hidden()], usual }
    }

    /// Adds every play to `plays`. One that wins has the highest score there is.
    #[inline(always)]
    pub fn score_plays(&self, scout: &Network, plays: &mut ScoredPlays) {
        let mut by_point = ArrayVec::<Steps<'_>, 64>::new();
        for point in 0..=self.reader.game.off().0 {
            by_point.push(self.steps(scout, Space(point)));
        }
        let mut sum = scout.empty_sum();
        self.read(
            self.state,
            #[inline(always)]
            |input| sum.add(input),
        );
        let output = &scout.outputs[usize::from(self.stage)];
        self.reader.game.carry_down_plays(
            self.state,
            sum,
            #[inline(always)]
            |mut sum, Shift { from, to, pieces_on_from, pieces_on_to, hits }| {
                sum.combine(by_point[usize::from(from.0)].onto(pieces_on_from - 1, false), i16::wrapping_sub);
                sum.combine(by_point[usize::from(to.0)].onto(pieces_on_to, hits), i16::wrapping_add);
                sum
            },
            #[inline(always)]
            |leaf| {
                let score = if leaf.wins { Scored::SCORE_OF_WIN } else { score(leaf.carried, output) };
                plays.push(Scored::new(score, leaf.play));
            },
        );
    }

    #[cfg(test)]
    pub fn score_from_nothing(&self, scout: &Network, end: &State<Buffa>) -> i32 {
        let mut sum = scout.empty_sum();
        self.read(end, |input| sum.add(input));
        score(sum, &scout.outputs[usize::from(self.stage)])
    }

    /// What the scout should learn from the ends of some plays, each with its merit as the judge sees it. A play that
    /// falls short of another by `scale` is to score 1 less.
    pub fn choice<'e>(&self, ends: impl Iterator<Item = (&'e State<Buffa>, f32)>, scale: f32) -> Choice {
        let mut choice = Choice { stage: self.stage, plays: Vec::new(), shares: Vec::new() };
        for (end, merit) in ends {
            let mut inputs = Vec::with_capacity(48);
            self.read(end, |input| inputs.push(input));
            choice.plays.push(inputs);
            choice.shares.push(merit / scale);
        }
        turn_into_shares(&mut choice.shares);
        choice
    }
}

#[inline(always)]
fn score(sum: Sum<'_>, output: &Hidden) -> i32 {
    const OUTPUT_A_SCORE: i32 = (ONE * ONE) as i32 / SCORE_OF_ONE;
    (sum.weighed_by(output) >> OUTPUT_A_SCORE.ilog2()).clamp(i16::MIN.into(), Scored::SCORE_OF_WIN - 1)
}

/// Turns logarithms of odds into shares that add up to 1, and returns the highest logarithm.
#[inline(always)]
fn turn_into_shares(numbers: &mut [f32]) -> f32 {
    let highest = numbers.iter().copied().fold(f32::MIN, f32::max);
    for number in numbers.iter_mut() {
        let chance = chance_from_log_odds(*number - highest);
        *number = chance / (1.0 - chance);
    }
    let total: f32 = numbers.iter().sum();
    numbers.iter_mut().for_each(|number| *number /= total);
    highest
}

/// A scout that knows nothing.
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
pub fn untrained(stream: &mut Stream) -> Network {
    Learner::new(INPUTS, STAGES, stream).network().clone()
}

/// Some plays of one throw, the judge's choice first.
pub struct Choice {
    stage: u8,
    /// The inputs of each.
    plays: Vec<Vec<Input>>,
    /// How much of the scout's favour each should have.
    shares: Vec<f32>,
}

impl Choice {
    /// Moves the score of each play by the share of favour that it lacks.
    #[inline(always)]
    pub fn teach(&self, learner: &mut Learner, rate: f32) {
        /// Only the gaps between scores matter, so a slight pull toward zero keeps them all from drifting away.
        const PULL_TO_ZERO: f32 = 0.01;
        let scout = learner.network();
        let (mut hidden, mut shares) = (Vec::with_capacity(self.plays.len()), Vec::with_capacity(self.plays.len()));
        for inputs in &self.plays {
            let sum = scout.sum_of(inputs);
            hidden.push(sum.hidden());
            shares.push(score(sum, &scout.outputs[usize::from(self.stage)]) as f32 / SCORE_OF_ONE as f32);
        }
        let highest = turn_into_shares(&mut shares);
        // The steps must cancel exactly in what all the plays share, so each is one that the learner need not round.
        let whole_steps = |error: f32| (rate * error / FINEST_STEP).round();
        let mut steps_of_first = whole_steps(-PULL_TO_ZERO * highest);
        for play in 1..self.plays.len() {
            let steps = whole_steps(self.shares[play] - shares[play]);
            if steps != 0.0 {
                steps_of_first -= steps;
                learner.step(&self.plays[play], self.stage, &hidden[play], steps * FINEST_STEP);
            }
        }
        learner.step(&self.plays[0], self.stage, &hidden[0], steps_of_first * FINEST_STEP);
    }
}

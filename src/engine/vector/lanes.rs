//! The games in progress, and how finished ones make way for new.

use super::frame::{Frame, Traffic, mask};
use crate::chance::{Faces, GameNumber};
use crate::engine::{Batch, Numbers, Recorder};
use crate::games::{Outcome, Pieces, Seat, Spaces};

pub const LANES: usize = 64;

/// One number for each game.
pub type Row = [u32; LANES];

/// A lane counts each of the five throws in this many bits of one word.
pub const THROW_BITS: u32 = 6;

/// Fields with two rows are by seat.
#[repr(C, align(64))]
pub struct Lanes {
    /// The state of each game's xoshiro128++ generator.
    generator: [Row; 4],
    pub stacks: [Row; 2],
    /// The prisoners on each space, as a binary number with one row for each digit.
    pub prisoners: [Row; 3],
    pub city: [Row; 2],
    pub alive: [Row; 2],
    pub turns: Row,
    /// A game is going while its turns are below this. A win sets it to zero.
    pub limit: Row,
    pub moves: Row,
    pub captures: Row,
    pub throws: [Row; 2],
    /// All ones where a game takes this turn.
    pub playing: Row,
    /// This turn's random word, the distance to move, the legal starts, and the starts still preferred.
    pub word: Row,
    pub distance: Row,
    pub legal: Row,
    pub kept: Row,
    numbers: [GameNumber; LANES],
    /// The lanes that hold a game, going or waiting to be recorded.
    taken: u64,
    pieces: u32,
}

impl Lanes {
    /// After more rounds than this, a lane's count of one throw could overflow.
    pub const MAX_ROUNDS_UNCOUNTED: u32 = (1 << THROW_BITS) - 1;

    pub fn new(pieces: Pieces) -> Self {
        const ZERO: Row = [0; LANES];
        Self {
            generator: [ZERO; 4],
            stacks: [ZERO; 2],
            prisoners: [ZERO; 3],
            city: [ZERO; 2],
            alive: [ZERO; 2],
            turns: ZERO,
            limit: ZERO,
            moves: ZERO,
            captures: ZERO,
            throws: [ZERO; 2],
            playing: ZERO,
            word: ZERO,
            distance: ZERO,
            legal: ZERO,
            kept: ZERO,
            numbers: [GameNumber::default(); LANES],
            taken: 0,
            pieces: pieces.0.into(),
        }
    }

    #[inline(always)]
    pub fn going(&self, lane: usize) -> bool {
        // Both are small, and SIMD compares signed numbers in one step.
        (self.turns[lane] as i32) < self.limit[lane] as i32
    }

    /// The spaces that hold prisoners, of either side.
    #[inline(always)]
    pub fn laden(&self, lane: usize) -> u32 {
        self.prisoners[0][lane] | self.prisoners[1][lane] | self.prisoners[2][lane]
    }

    #[inline(always)]
    pub fn traffic<const SEAT: usize, const HOMEWARD: bool>(
        &self,
        frame: Frame<SEAT, HOMEWARD>,
        seat: usize,
        lane: usize,
    ) -> Traffic {
        frame.traffic(seat, self.stacks[seat][lane], self.city[seat][lane], self.laden(lane))
    }

    /// A lane's next random word. The generator moves on only if the word is `wanted`.
    #[inline(always)]
    pub fn draw(&mut self, lane: usize, wanted: bool) -> u32 {
        let [a, b, c, d] = [0, 1, 2, 3].map(|part| self.generator[part][lane]);
        let next = [a ^ d ^ b, b ^ c ^ a, c ^ a ^ b << 9, (d ^ b).rotate_left(11)];
        for (row, next) in self.generator.iter_mut().zip(next) {
            row[lane] = next & mask(wanted) | row[lane] & !mask(wanted);
        }
        a.wrapping_add(d).rotate_left(7).wrapping_add(a)
    }

    /// Records the games that have ended and starts new ones. False once no game is left.
    #[inline(always)]
    pub fn refill(&mut self, batch: &Batch, numbers: &mut Numbers, recorder: &mut Recorder) -> bool {
        let mut halves = [0u32; 2];
        for (half, bits) in halves.iter_mut().enumerate() {
            *bits = (0..32).fold(0, |bits, bit| bits | 1 << bit & mask(!self.going(half * 32 + bit)));
        }
        let idle = u64::from(halves[0]) | u64::from(halves[1]) << 32;
        for lane in Spaces(if numbers.places.is_empty() { idle & self.taken } else { idle }) {
            let lane = usize::from(lane.0) % LANES;
            if self.taken >> lane & 1 == 1 {
                recorder.record(self.numbers[lane], self.outcome(lane));
                self.taken ^= 1 << lane;
            }
            if let Some(number) = numbers.next() {
                self.start(lane, number, batch);
            }
        }
        self.taken != 0
    }

    #[inline(always)]
    fn outcome(&self, lane: usize) -> Outcome {
        let turns = self.turns[lane];
        let last_to_move = if turns % 2 == 1 { Seat::First } else { Seat::Second };
        let winner = (self.limit[lane] == 0).then_some(last_to_move);
        Outcome { winner, turns, throws: turns, moves: self.moves[lane], captures: self.captures[lane] }
    }

    #[inline(always)]
    fn start(&mut self, lane: usize, number: GameNumber, batch: &Batch) {
        self.generator.iter_mut().zip(batch.key.state(number)).for_each(|(row, part)| row[lane] = part);
        self.stacks.iter_mut().chain(&mut self.prisoners).for_each(|row| row[lane] = 0);
        self.city.iter_mut().chain(&mut self.alive).for_each(|row| row[lane] = self.pieces);
        (self.turns[lane], self.moves[lane], self.captures[lane]) = (0, 0, 0);
        self.limit[lane] = batch.max_turns;
        self.numbers[lane] = number;
        self.taken |= 1 << lane;
    }

    /// Moves the lanes' counts of throws into the tally.
    #[inline(always)]
    pub fn count_throws(&mut self, faces: &mut [Faces; 2]) {
        for (row, faces) in self.throws.iter_mut().zip(faces) {
            for place in 0..5 {
                let counts = row.iter().map(|packed| packed >> (place * THROW_BITS) & Self::MAX_ROUNDS_UNCOUNTED);
                faces.add(place as u8 + 1, counts.fold(0, u32::wrapping_add).into());
            }
            *row = [0; LANES];
        }
    }
}

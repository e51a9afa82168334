//! The vector engine: the rules of Puluc again, for many games at once.
//!
//! Each game has a lane in a set of arrays. A turn is a few passes over the lanes, each a loop
//! without branches that the compiler turns into SIMD instructions. The games are the very ones that
//! the scalar loop plays, because both take the same bits from the same streams.

mod frame;
mod lanes;
mod turn;
mod words;

use std::any::Any;

use multiversion::multiversion;

use self::frame::Frame;
use self::lanes::Lanes;
use super::{Batch, Engine, Recorder};
use crate::chance::Sticks;
use crate::games::puluc::{
    Again, Arrival, Finish, InPlay, Lap, MaxMove, Puluc, PulucOptions, Rescue, Rule, Safe, ThrowMode, ThrowWith,
};
use crate::games::{Game, Handicap, Pieces, Start, Track};
use crate::policy::Chain;

/// Finished games are replaced after this many pairs of turns.
const ROUNDS_A_REFILL: u32 = 3;
/// The track, its two cities and a throw beyond them must fit in a lane's 32 bits.
const MAX_TRACK: u8 = 25;
/// A stack's prisoners must fit in three bits.
const MAX_PIECES: u8 = 7;

/// Two chains under rules that the lanes can play. It holds no [`PulucOptions`], only what it acts on.
pub struct Kernel {
    track: Track,
    pieces: Pieces,
    /// Whether laden stacks walk back to their own city.
    homeward: bool,
    max_move: bool,
    chains: [Chain<Puluc>; 2],
    /// Whether to leave AVX-512 unused.
    only_avx2: bool,
}

impl Kernel {
    /// The kernel for these games, unless they must be played one at a time.
    pub fn new<G: Game>(game: &G, chains: [&Chain<G>; 2], engine: Engine) -> Option<Self> {
        let game: &Puluc = (game as &dyn Any).downcast_ref()?;
        let [first, second] = chains.map(|chain| (chain as &dyn Any).downcast_ref::<Chain<Puluc>>().cloned());
        let chains = [first?, second?];
        // Every option is named here, with no `..`, and every word is matched, with no `_`. So a new option or
        // word does not compile until it is either played by the lanes or left to the scalar loop.
        let PulucOptions {
            track,
            pieces,
            rule,
            max_move,
            rescue,
            lap,
            finish,
            throw_mode,
            sticks,
            counting,
            face_up,
            safe,
            again,
            arrival,
            in_play,
            throw_with,
            handicap,
            start,
        } = game.options;
        let homeward = match rule {
            Rule::Forward => false,
            Rule::Home => true,
            Rule::Instant => return None,
        };
        let max_move = match max_move {
            MaxMove::Off => false,
            MaxMove::On => true,
        };
        let only_avx2 = match engine {
            Engine::Auto => false,
            Engine::Avx2 => true,
            Engine::Scalar => return None,
        };
        let is_covered = track.0 <= MAX_TRACK
            && pieces.0 <= MAX_PIECES
            && rescue == Rescue::Instant
            && lap == Lap::Home
            && finish == Finish::Scored
            && throw_mode == ThrowMode::One
            && safe == Safe::None
            && again == Again::Never
            && arrival == Arrival::Any
            && in_play == InPlay::NO_LIMIT
            && throw_with == ThrowWith::Sticks
            && handicap == Handicap::NONE
            && start == Start::USUAL
            && Sticks { count: sticks.0, counting, face_up } == Sticks::STANDARD;
        is_covered.then_some(Self { track, pieces, homeward, max_move, chains, only_avx2 })
    }

    pub fn play(&self, batch: &Batch, recorder: &mut Recorder) {
        #[multiversion(targets(
            "x86_64+avx512f+avx512bw+avx512dq+avx512vl+avx512vpopcntdq+bmi1+bmi2",
            "x86_64+avx512f+avx512bw+avx512dq+avx512vl+bmi1+bmi2",
            "x86_64+avx2+bmi1+bmi2"
        ))]
        fn widest(kernel: &Kernel, batch: &Batch, recorder: &mut Recorder) {
            kernel.play_either_rule(batch, recorder);
        }

        #[multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
        fn up_to_avx2(kernel: &Kernel, batch: &Batch, recorder: &mut Recorder) {
            kernel.play_either_rule(batch, recorder);
        }

        if self.only_avx2 { up_to_avx2(self, batch, recorder) } else { widest(self, batch, recorder) }
    }

    #[inline(always)]
    fn play_either_rule(&self, batch: &Batch, recorder: &mut Recorder) {
        if self.homeward { self.play_lanes::<true>(batch, recorder) } else { self.play_lanes::<false>(batch, recorder) }
    }

    #[inline(always)]
    fn play_lanes<const HOMEWARD: bool>(&self, batch: &Batch, recorder: &mut Recorder) {
        let first = Frame::<0, HOMEWARD>::new(self.track);
        let second = Frame::<1, HOMEWARD>::new(self.track);
        let mut lanes = Lanes::new(self.pieces);
        let mut numbers = batch.numbers.clone();
        loop {
            for _ in 0..Lanes::MAX_ROUNDS_UNCOUNTED / ROUNDS_A_REFILL {
                if !lanes.refill(batch, &mut numbers, recorder) {
                    lanes.count_throws(recorder.faces());
                    return;
                }
                for _ in 0..ROUNDS_A_REFILL {
                    lanes.take_turn(first, self.max_move, &self.chains[0]);
                    lanes.take_turn(second, self.max_move, &self.chains[1]);
                }
            }
            lanes.count_throws(recorder.faces());
            if recorder.should_stop() {
                return;
            }
        }
    }
}

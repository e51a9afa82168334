//! The vector engine: the rules of Puluc again, for many games at once.
//!
//! Each game has a lane in a set of arrays. A turn is a few passes over the lanes, each a loop
//! without branches that the compiler turns into SIMD instructions. The games are the very ones that
//! the scalar loop plays, because both take the same bits from the same streams.

mod frame;
mod lanes;
mod turn;
mod words;

use multiversion::multiversion;

use self::frame::Frame;
use self::lanes::Lanes;
use super::{Batch, Engine, Ledger};
use crate::chance::Sticks;
use crate::games::puluc::{Finish, Lap, MaxMove, Puluc, PulucOptions, Rescue, Rule, ThrowMode};
use crate::policy::Chain;

/// Finished games are replaced after this many pairs of turns.
const ROUNDS_A_REFILL: u32 = 3;

/// Whether a variant fits the lanes: a board and a throw in 32 bits, and a stack's prisoners in three.
pub fn covers(options: &PulucOptions) -> bool {
    let PulucOptions { track, pieces, rule, rescue, lap, finish, throw_mode, .. } = *options;
    track.0 <= 25
        && pieces.0 <= 7
        && rule != Rule::Instant
        && (rescue, lap, finish, throw_mode) == (Rescue::Instant, Lap::Home, Finish::Scored, ThrowMode::One)
        && crate::games::puluc::sticks_of(options) == Sticks::STANDARD
}

pub fn play(options: &PulucOptions, batch: &Batch, chains: [&Chain<Puluc>; 2], engine: Engine, ledger: &mut Ledger) {
    #[multiversion(targets(
        "x86_64+avx512f+avx512bw+avx512dq+avx512vl+avx512vpopcntdq+bmi1+bmi2",
        "x86_64+avx512f+avx512bw+avx512dq+avx512vl+bmi1+bmi2",
        "x86_64+avx2+bmi1+bmi2"
    ))]
    fn widest(options: &PulucOptions, batch: &Batch, chains: [&Chain<Puluc>; 2], ledger: &mut Ledger) {
        play_either_rule(options, batch, chains, ledger);
    }

    #[multiversion(targets("x86_64+avx2+bmi1+bmi2"))]
    fn up_to_avx2(options: &PulucOptions, batch: &Batch, chains: [&Chain<Puluc>; 2], ledger: &mut Ledger) {
        play_either_rule(options, batch, chains, ledger);
    }

    if engine == Engine::Avx2 {
        up_to_avx2(options, batch, chains, ledger)
    } else {
        widest(options, batch, chains, ledger)
    }
}

#[inline(always)]
fn play_either_rule(options: &PulucOptions, batch: &Batch, chains: [&Chain<Puluc>; 2], ledger: &mut Ledger) {
    if options.rule == Rule::Home {
        play_lanes::<true>(options, batch, chains, ledger);
    } else {
        play_lanes::<false>(options, batch, chains, ledger);
    }
}

#[inline(always)]
fn play_lanes<const HOMEWARD: bool>(
    options: &PulucOptions,
    batch: &Batch,
    chains: [&Chain<Puluc>; 2],
    ledger: &mut Ledger,
) {
    let (first, second) = (Frame::<0, HOMEWARD>::new(options.track), Frame::<1, HOMEWARD>::new(options.track));
    let max_move = options.max_move == MaxMove::On;
    let mut lanes = Lanes::new(options.pieces);
    let mut numbers = batch.numbers.clone();
    loop {
        for _ in 0..Lanes::MOST_ROUNDS_UNCOUNTED / ROUNDS_A_REFILL {
            if !lanes.refill(batch, &mut numbers, ledger) {
                return lanes.count_throws(ledger.faces());
            }
            for _ in 0..ROUNDS_A_REFILL {
                lanes.take_turn(first, max_move, chains[0]);
                lanes.take_turn(second, max_move, chains[1]);
            }
        }
        lanes.count_throws(ledger.faces());
        if ledger.should_stop() {
            return;
        }
    }
}

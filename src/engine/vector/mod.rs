//! The vector engine: the rules of Puluc again, for many games at once.
//!
//! Each game has a *lane* in a set of arrays. A throw is a few *passes* over the lanes, each a loop without branches
//! that the compiler turns into SIMD instructions. An option that is off skips its pass. The games are the very ones
//! that the scalar loop plays, because both take the same bits from the same streams.
//!
//! | File | Job |
//! |---|---|
//! | `round.rs` | Runs the passes in their order. Start there. |
//! | `throwing.rs`, `legal.rs`, `words.rs`, `choice.rs`, `safest.rs`, `picking.rs`, `moving.rs`, `again.rs` | The passes. |
//! | `asking.rs`, `memo.rs` | Ask the expert for its moves, and remember them. |
//! | `detail.rs`, `drama.rs` | The passes for `--detail` and `--drama`. |
//! | `slots.rs` | Starts games, and records those that have ended. |
//! | `lanes.rs`, `streams.rs`, `frame.rs`, `travel.rs`, `odds.rs`, `bits.rs` | The state, the board, the odds, and the numbers that they are made of. |

mod again;
mod asking;
mod bits;
mod choice;
mod detail;
mod drama;
mod frame;
mod lanes;
mod legal;
mod memo;
mod moving;
mod odds;
mod picking;
mod round;
mod safest;
mod slots;
mod streams;
mod throwing;
mod travel;
mod words;

use std::any::Any;

use multiversion::multiversion;
use multiversion::target::target_cfg_f;

use self::bits::Bits;
use self::odds::Odds;
use self::throwing::Thrower;
use super::{Batch, Engine, Recorder};
use crate::games::Game;
use crate::games::puluc::{Lap, Puluc, PulucOptions};
use crate::policy::{LanePlayer, Player, SharedEvaluator};

/// Two players at a variant of Puluc, ready to be played in lanes.
pub struct Kernel<'a> {
    game: &'a Puluc,
    /// By seat.
    players: [LanePlayer<'a, Puluc>; 2],
    thrower: Thrower,
    odds: Odds,
    counts_detail: bool,
    drama: Option<&'a SharedEvaluator<Puluc>>,
    /// Whether to leave AVX-512 unused.
    only_avx2: bool,
}

impl<'a> Kernel<'a> {
    /// The kernel for these games, unless they must be played one at a time.
    pub fn new<G: Game>(
        game: &'a G,
        players: [&'a Player<G>; 2],
        counts_detail: bool,
        drama: Option<&'a SharedEvaluator<G>>,
        engine: Engine,
    ) -> Option<Self> {
        let game: &Puluc = (game as &dyn Any).downcast_ref()?;
        let [first, second] = players.map(|player| (player as &dyn Any).downcast_ref::<Player<Puluc>>()?.in_lanes());
        let only_avx2 = match engine {
            Engine::Auto => false,
            Engine::Avx2 => true,
            Engine::Scalar => return None,
        };
        // Every option is named here, with no `..`. So a new one does not compile until it has its pass, or is left to
        // the scalar loop by returning `None`.
        let PulucOptions {
            // In `frame.rs`.
            track: _,
            lap: _,
            safe: _,
            // In `round.rs`.
            pieces: _,
            rule: _,
            max_move: _,
            rescue: _,
            finish: _,
            throw_mode: _,
            again: _,
            arrival: _,
            in_play: _,
            // In `throwing.rs`.
            sticks: _,
            counting: _,
            face_up: _,
            throw_with: _,
            // In `slots.rs`.
            handicap: _,
            start: _,
        } = game.options;
        Some(Self {
            game,
            players: [first?, second?],
            thrower: Thrower::of(game),
            odds: Odds::of(game),
            counts_detail,
            drama: drama.and_then(|evaluator| (evaluator as &dyn Any).downcast_ref()),
            only_avx2,
        })
    }

    /// Plays in the narrowest lanes that have a bit for each space and both cities. Wrapping and bouncing take
    /// true shifts, which rules out 16 bits.
    pub fn play(&self, batch: &Batch, recorder: &mut Recorder) {
        match self.game.options.track.0 + 2 {
            0..=16 if self.game.options.lap == Lap::Home => widest::<u16>(self, batch, recorder),
            0..=32 => widest::<u32>(self, batch, recorder),
            _ => widest::<u64>(self, batch, recorder),
        }
    }
}

/// The passes are large, so they are compiled for each width of lanes and each set of instructions, and for no option.
#[multiversion(targets(
    "x86_64+avx512f+avx512bw+avx512dq+avx512vl+avx512bitalg+avx512vpopcntdq+bmi1+bmi2+lzcnt+popcnt"
))]
fn widest<B: Bits>(kernel: &Kernel<'_>, batch: &Batch, recorder: &mut Recorder) {
    if target_cfg_f!(target_feature = "avx512bw") && !kernel.only_avx2 {
        round::play_batch::<B>(kernel, batch, recorder);
    } else {
        up_to_avx2::<B>(kernel, batch, recorder);
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn up_to_avx2<B: Bits>(kernel: &Kernel<'_>, batch: &Batch, recorder: &mut Recorder) {
    if !cfg!(target_arch = "x86_64") || target_cfg_f!(target_feature = "avx2") {
        round::play_batch::<B>(kernel, batch, recorder);
    } else {
        without_avx2(kernel, batch, recorder);
    }
}

/// An x86 processor that is so old is rare, and gets the one width that suits every variant.
#[inline(never)]
fn without_avx2(kernel: &Kernel<'_>, batch: &Batch, recorder: &mut Recorder) {
    round::play_batch::<u64>(kernel, batch, recorder);
}

//! A batch of games, and the loops that play it one game at a time.

use multiversion::multiversion;

use super::{Ledger, Numbers};
use crate::chance::{Stream, StreamKey};
use crate::games::{Game, Move, Playout, State, Transcript};
use crate::policy::Chain;

/// Which code plays the games. Every engine gives the same games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Engine {
    /// The fastest that the processor and the variant allow.
    #[default]
    Auto,
    /// One game at a time.
    Scalar,
    /// As `auto`, with no instructions beyond AVX2.
    Avx2,
}

/// Games of one cell that one thread plays in one go.
#[derive(Clone, Debug)]
pub struct Batch {
    pub key: StreamKey,
    pub numbers: Numbers,
    pub max_turns: u32,
}

impl Batch {
    /// The scalar loop, for two chains.
    pub fn play_chains<G: Game>(&self, game: &G, chains: [&Chain<G>; 2], ledger: &mut Ledger) {
        // A copy of the loop is compiled for processors that count bits in one instruction.
        #[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
        fn play<G: Game>(batch: &Batch, game: &G, chains: [&Chain<G>; 2], ledger: &mut Ledger) {
            for number in batch.numbers.clone() {
                let mut playout = Playout::new(game, batch.key.stream(number), &mut ledger.tally.faces);
                let outcome = playout.play(
                    batch.max_turns,
                    #[inline(always)]
                    |state, stream| Some(chains[state.seat as usize].choose(game, state, stream)),
                    |_| (),
                );
                ledger.record(number, outcome);
                if ledger.should_stop() {
                    return;
                }
            }
        }
        play(self, game, chains, ledger);
    }

    /// The scalar loop, for any way of choosing. With `detail`, each finished game is measured too.
    pub fn play_with<G: Game>(
        &self,
        game: &G,
        detail: bool,
        ledger: &mut Ledger,
        choose: impl FnMut(&State<G>, &mut Stream) -> Option<Move>,
    ) {
        #[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
        fn play<G: Game>(
            batch: &Batch,
            game: &G,
            detail: bool,
            ledger: &mut Ledger,
            choose: impl FnMut(&State<G>, &mut Stream) -> Option<Move>,
        ) {
            batch.play_each(game, detail, ledger, choose);
        }
        play(self, game, detail, ledger, choose);
    }

    #[inline(always)]
    fn play_each<G: Game>(
        &self,
        game: &G,
        detail: bool,
        ledger: &mut Ledger,
        mut choose: impl FnMut(&State<G>, &mut Stream) -> Option<Move>,
    ) {
        let mut transcript = Transcript::default();
        let mut observer = detail.then(|| super::detail::Observer::new(game));
        let pulse = ledger.pulse;
        for number in self.numbers.clone() {
            transcript.0.clear();
            let mut playout = Playout::new(game, self.key.stream(number), &mut ledger.tally.faces);
            let outcome = playout.play(
                self.max_turns,
                #[inline(always)]
                |state, stream| if pulse.stopping() { None } else { choose(state, stream) },
                |event| {
                    if detail {
                        transcript.0.push(event)
                    }
                },
            );
            if let Some(observer) = observer.as_mut().filter(|_| outcome.winner.is_some()) {
                observer.measure(&transcript);
            }
            ledger.record(number, outcome);
            if ledger.should_stop() {
                return;
            }
        }
        ledger.tally.detail = observer.map(super::detail::Observer::finish).unwrap_or_default();
    }
}

//! The scalar engine: a batch played one game at a time. It takes any variant and any policy.
//!
//! Each loop is compiled a second time, for processors that count bits in one instruction.

use multiversion::multiversion;

use super::watchers::Watchers;
use super::{Batch, Recorder};
use crate::chance::Stream;
use crate::games::{Game, Move, Phase, Playout, State};
use crate::policy::{Chain, Player};

/// The quick loop, for two chains and no detail.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub(super) fn play_chains<G: Game>(
    game: &G,
    start: &State<G>,
    chains: [&Chain<G>; 2],
    batch: &Batch,
    recorder: &mut Recorder<'_>,
) {
    // Random play gets a loop of its own, which the code of the preference words does not weigh down.
    if chains.iter().all(|chain| chain.is_random()) {
        play_plainly(
            game,
            start,
            #[inline(always)]
            |state, stream| state.moves.pick(stream),
            batch,
            recorder,
        );
    } else {
        play_plainly(
            game,
            start,
            #[inline(always)]
            |state, stream| chains[state.seat() as usize].choose(game, state, stream),
            batch,
            recorder,
        );
    }
}

#[inline(always)]
fn play_plainly<G: Game>(
    game: &G,
    start: &State<G>,
    choose: impl Fn(&State<G>, &mut Stream) -> Move,
    batch: &Batch,
    recorder: &mut Recorder<'_>,
) {
    for number in batch.numbers.clone() {
        let mut playout = Playout::new(game, *start, batch.key.stream(number));
        let outcome = playout.play(
            batch.max_turns,
            &mut recorder.tally.faces,
            #[inline(always)]
            |state, stream| Some(choose(state, stream)),
            |_| (),
        );
        recorder.record(number, outcome);
        if recorder.should_stop() {
            return;
        }
    }
}

/// The loop for any built-in players. The watchers see every step. A cancellation ends it in the middle of a game.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
pub(super) fn play_any<G: Game>(
    game: &G,
    start: &State<G>,
    players: [&Player<G>; 2],
    watchers: Watchers<'_, G>,
    batch: &Batch,
    recorder: &mut Recorder<'_>,
) {
    let cancel = recorder.cancel;
    let mut watchers = watchers;
    for number in batch.numbers.clone() {
        watchers.start_game();
        let mut playout = Playout::new(game, *start, batch.key.stream(number));
        let outcome = playout.play(
            batch.max_turns,
            &mut recorder.tally.faces,
            #[inline(always)]
            |state, stream| {
                let player = players[state.seat() as usize];
                // Only a search takes so long that a cancellation cannot wait for the end of the game.
                if player.searches() && cancel.is_requested() {
                    return None;
                }
                Some(player.choose_unless(cancel, game, state, stream))
            },
            #[inline(always)]
            |step| watchers.follow(step),
        );
        let was_given_up = playout.state().phase() == Phase::Choice;
        if was_given_up {
            return;
        }
        watchers.end_game(outcome, playout.state());
        recorder.record(number, outcome);
        if recorder.should_stop() {
            return;
        }
    }
    watchers.finish(&mut recorder.tally);
}

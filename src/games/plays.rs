//! The ways to play one throw.

use itertools::Itertools;

use super::{Game, Move, Phase, Play, State};

/// The ways to finish playing the current throw, each with the state it leads to. Of several
/// ways to the same position, the first in the order of moves stands for all. A pass is one empty play.
pub fn plays<G: Game>(game: &G, state: &State<G>) -> Vec<(Play, State<G>)> {
    fn extend<G: Game>(game: &G, state: &State<G>, so_far: &mut Play, found: &mut Vec<(Play, State<G>)>) {
        if state.phase != Phase::Choice {
            found.push((so_far.clone(), *state));
            return;
        }
        for candidate in state.moves.iter() {
            let mut next = *state;
            game.play(&mut next, candidate);
            so_far.push(candidate);
            extend(game, &next, so_far, found);
            so_far.pop();
        }
    }
    let mut found = Vec::new();
    extend(game, state, &mut Play::new(), &mut found);
    found.into_iter().unique_by(|(_, end)| end.sides).collect()
}

/// The moves of a play in words, made one after another from `state`.
pub fn describe_play<G: Game>(game: &G, state: &State<G>, play: &[Move]) -> String {
    if play.is_empty() {
        return "pass".to_owned();
    }
    let mut state = *state;
    let mut words = Vec::new();
    for &chosen in play {
        let effect = game.play(&mut state, chosen);
        words.push(match chosen {
            Move::Step { from, distance } => game.describe(from, distance, effect),
            Move::Stop => "stop".to_owned(),
        });
    }
    words.join("; ")
}

/// Calls `visit` with the state after each way to finish the current throw. Several ways may lead to one state.
#[inline(always)]
pub fn for_each_end<G: Game>(game: &G, state: &State<G>, mut visit: impl FnMut(&State<G>)) {
    // The recursion is kept apart, so that a throw with a single move to make is handled in line.
    fn deeper<G: Game>(game: &G, state: &State<G>, visit: &mut impl FnMut(&State<G>)) {
        step(game, state, visit);
    }
    #[inline(always)]
    fn step<G: Game>(game: &G, state: &State<G>, visit: &mut impl FnMut(&State<G>)) {
        for candidate in state.moves.iter() {
            let mut next = *state;
            game.play(&mut next, candidate);
            if next.phase == Phase::Choice { deeper(game, &next, visit) } else { visit(&next) }
        }
    }
    if state.phase == Phase::Choice { step(game, state, &mut visit) } else { visit(state) }
}

//! A policy of your own, against the built-in ones on two tracks: `cargo run --release --example own_policy`.

use puluc::{Experiment, Game, Move, Policy, Puluc, Seat, State, Stream};

/// Captures where it can, and otherwise keeps as far as it can from the enemy's pieces on the track.
struct Wary;

impl Wary {
    /// Higher is better.
    fn liking(game: &Puluc, state: &State<Puluc>, candidate: Move) -> u8 {
        const SAFE: u8 = 100;
        let effect = game.effect(state, candidate);
        if effect.captures {
            return SAFE + 1 + effect.rescues;
        }
        let Some(landing) = effect.lands_on else { return SAFE };
        let enemies = state.piles(state.seat().other()).filter_map(|pile| game.opposite(pile.space));
        enemies.map(|enemy| enemy.0.abs_diff(landing.0)).min().unwrap_or(SAFE)
    }
}

impl Policy<Puluc> for Wary {
    fn choose(&self, game: &Puluc, state: &State<Puluc>, stream: &mut Stream) -> Move {
        let liking = |candidate: Move| Self::liking(game, state, candidate);
        let most = state.moves().iter().map(liking).max();
        let best: Vec<Move> = state.moves().iter().filter(|&candidate| Some(liking(candidate)) == most).collect();
        best[stream.pick(best.len())]
    }

    fn name(&self) -> String {
        "wary".to_owned()
    }
}

fn main() -> puluc::Result<()> {
    let experiment = Experiment::builder(&Puluc::default())
        .sweep("track", [9, 15])
        .own_policy(Wary)
        .first(["wary"])
        .second(["random", "hunter", "careful"])
        .games(50_000)
        .build()?;
    for (cell, tally) in experiment.run()? {
        if let Some([low, high]) = tally.win_rate(Seat::First).and_then(|rate| rate.interval) {
            println!("{cell}: wary wins {:.1}% to {:.1}%", 100.0 * low, 100.0 * high);
        }
    }
    Ok(())
}

//! A policy of your own, against the built-in ones: `cargo run --release --example own_policy`.

use puluc::{Game, Move, Player, Policy, Puluc, Seat, Seed, State, Stream};

/// Takes whatever puts the most pieces at stake: prisoners scored, friends rescued, an enemy captured.
struct Grabber;

impl Policy<Puluc> for Grabber {
    fn choose(&self, game: &Puluc, state: &State<Puluc>, stream: &mut Stream) -> Move {
        let gain = |candidate: Move| {
            let effect = game.effect(state, candidate);
            2 * (effect.rescues + u8::from(effect.captures)) + effect.scores
        };
        let most = state.moves().iter().map(gain).max();
        let best: Vec<Move> = state.moves().iter().filter(|&candidate| Some(gain(candidate)) == most).collect();
        best[stream.pick(best.len())]
    }

    fn name(&self) -> String {
        "grabber".to_owned()
    }
}

fn main() -> puluc::Result<()> {
    let game = Puluc::default();
    for opponent in ["random", "hunter", "careful"] {
        let tally = puluc::play(&game, &Grabber, &Player::new(&game, opponent)?, 200_000, Seed(1))?;
        if let Some([low, high]) = tally.win_rate(Seat::First).and_then(|rate| rate.interval) {
            println!("going first against {opponent}, it wins {:.1}% to {:.1}%", 100.0 * low, 100.0 * high);
        }
    }
    Ok(())
}

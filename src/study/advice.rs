//! What each way to play a throw is worth.

use std::fmt;

use itertools::Itertools;
use rayon::prelude::*;

use crate::chance::{Faces, GameNumber, Seed, StreamKey, Throw};
use crate::error::Result;
use crate::games::{Game, Phase, Playout, Position, Seat, State, describe_play, plays};
use crate::interrupt;
use crate::policy::Chain;
use crate::solve::Solver;
use crate::stats::{Difference, Estimate};

/// The playouts that all the moves share, unless the user gives a number.
const BUDGET: u64 = 1_000_000;
/// A playout still going after this many turns counts as half a win.
const MAX_TURNS: u32 = 10_000;

/// One way to play a throw.
#[derive(Clone, Debug)]
pub struct Advice {
    pub throw: Throw,
    pub play: String,
    /// Still seen by the mover.
    pub position: String,
    pub win_chance: Estimate,
    /// How far it falls short of the best way. For the best there is nothing.
    pub gives_away: Option<Estimate>,
}

/// Where the win chances come from.
#[derive(Clone, Debug)]
pub enum Basis {
    Solved {
        error_bound: f64,
    },
    /// Of `careful` against itself, so many for each move.
    Playouts {
        each: u64,
        too_large: bool,
    },
}

impl fmt::Display for Basis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Solved { error_bound } => {
                write!(f, "The chances are the mover's under best play by both sides, to within {error_bound:.1e}.")
            }
            Self::Playouts { each, too_large } => write!(
                f,
                "{}The chances are estimates with 95% intervals, from {} a move with careful on both sides.",
                if too_large { "This variant is too large to solve. " } else { "" },
                crate::text::counted(each, "playout"),
            ),
        }
    }
}

pub struct Adviser<'a> {
    pub solver: &'a Solver,
    /// If given, playouts are used even where the variant could be solved.
    pub playouts: Option<u64>,
    pub seed: Seed,
}

impl Adviser<'_> {
    /// For each throw, its plays from best to worst.
    pub fn advise<G: Game>(&self, game: &G, position: Position<G>, throws: &[Throw]) -> Result<(Vec<Advice>, Basis)> {
        let thrown = throws.iter().map(|&throw| {
            let mut state = State::from(position);
            game.receive(&mut state, throw);
            (throw, state, plays(game, &state))
        });
        let thrown = thrown.collect_vec();
        let ends = thrown.iter().flat_map(|(_, _, plays)| plays.iter().map(|(_, end)| *end)).collect_vec();
        let too_large = self.solver.check(game).is_err();
        let (chances, basis) = if too_large || self.playouts.is_some() {
            let each = self.playouts.unwrap_or((BUDGET / ends.len() as u64 / 100 * 100).clamp(200, 100_000));
            (self.play_out(game, &ends, each)?, Basis::Playouts { each, too_large })
        } else {
            let solution = self.solver.solve(game)?;
            let chances = ends.iter().map(|end| Estimate::exact(solution.worth(end, Seat::First))).collect();
            (chances, Basis::Solved { error_bound: solution.error_bound() })
        };
        let (mut chances, mut advice) = (chances.into_iter(), Vec::new());
        for (throw, state, plays) in thrown {
            let ranked =
                plays.into_iter().zip(&mut chances).sorted_by(|a, b| b.1.value.total_cmp(&a.1.value)).collect_vec();
            let best = ranked[0].1;
            advice.extend(ranked.into_iter().enumerate().map(|(rank, ((play, end), win_chance))| Advice {
                throw,
                play: describe_play(game, &state, &play),
                position: end.seen_by(Seat::First).to_string(),
                win_chance,
                gives_away: (rank > 0).then(|| Difference::between(win_chance, best).estimate),
            }));
        }
        Ok((advice, basis))
    }

    fn play_out<G: Game>(&self, game: &G, ends: &[State<G>], each: u64) -> Result<Vec<Estimate>> {
        let (careful, bar) = (Chain::<G>::careful(), self.solver.progress.bar(ends.len() as u64 * each, "Playing out"));
        let chance = |end: &State<G>| {
            if end.phase() == Phase::Won {
                return Ok(Estimate::between(1.0, [1.0; 2]));
            }
            let subject = format!("advise;{};{};{}", game.variant().key(), end.seen_by(Seat::First), end.seat());
            let key = StreamKey::new(self.seed, &subject);
            let half_points = |number| {
                let mut faces = [Faces::default(); 2];
                let mut playout = Playout::resume(game, *end, key.stream(GameNumber(number)), &mut faces);
                let outcome =
                    playout.play(MAX_TURNS, |state, stream| Some(careful.choose(game, state, stream)), |_| ());
                bar.inc(1);
                interrupt::check().map(|()| outcome.winner.map_or(1, |winner| 2 * u64::from(winner == Seat::First)))
            };
            let total: u64 = (0..each).into_par_iter().map(half_points).sum::<Result<u64>>()?;
            Ok(Estimate::wilson(total as f64 / (2 * each) as f64, each as f64))
        };
        ends.iter().map(chance).collect()
    }
}

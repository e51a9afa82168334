//! What each way to play a throw is worth.

use itertools::Itertools;

use crate::chance::{Seed, StreamKey, Throw};
use crate::context::Context;
use crate::engine::{Assignment, Contest, Driver};
use crate::error::{Error, Result};
use crate::games::{Game, Phase, Play, Position, Seat, State, describe_play, plays};
use crate::policy::{Chain, Player};
use crate::solve::{Purpose, check_size, solve_with};
use crate::stats::{Difference, Estimate};

/// The playouts that all the moves share, unless the user gives a number.
const PLAYOUTS_IN_ALL: u64 = 1_000_000;
const MIN_PLAYOUTS_A_MOVE: u64 = 200;
const MAX_PLAYOUTS_A_MOVE: u64 = 100_000;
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

pub struct Adviser<'a> {
    pub context: &'a Context,
    /// If given, playouts are used even where the variant could be solved.
    pub playouts: Option<u64>,
    pub seed: Seed,
}

/// A position after one throw, and the ways to play it.
struct Thrown<G: Game> {
    throw: Throw,
    state: State<G>,
    plays: Vec<(Play, State<G>)>,
}

impl Adviser<'_> {
    /// For each throw, its plays from best to worst.
    pub fn advise<G: Game>(&self, game: &G, position: Position<G>, throws: &[Throw]) -> Result<(Vec<Advice>, Basis)> {
        let mut all_thrown = Vec::new();
        for &throw in throws {
            let mut state = State::from(position);
            game.receive(&mut state, throw);
            all_thrown.push(Thrown { throw, state, plays: plays(game, &state) });
        }
        let ends = all_thrown.iter().flat_map(|thrown| &thrown.plays).map(|&(_, end)| end).collect_vec();
        let (chances, basis) = self.win_chances(game, &ends)?;
        let mut chances = chances.into_iter();
        let mut advice = Vec::new();
        for Thrown { throw, state, plays } in all_thrown {
            let mut ranked = plays.into_iter().zip(&mut chances).collect_vec();
            ranked.sort_by(|(_, a), (_, b)| b.value.total_cmp(&a.value));
            let (_, best) = ranked[0];
            for (rank, ((play, end), win_chance)) in ranked.into_iter().enumerate() {
                advice.push(Advice {
                    throw,
                    play: describe_play(game, &state, &play),
                    position: end.seen_by(Seat::First).to_string(),
                    win_chance,
                    gives_away: (rank > 0).then(|| Difference::between(win_chance, best).estimate),
                });
            }
        }
        Ok((advice, basis))
    }

    /// The first seat's chance in each state.
    fn win_chances<G: Game>(&self, game: &G, ends: &[State<G>]) -> Result<(Vec<Estimate>, Basis)> {
        if let Some(each) = self.playouts {
            let too_large = check_size(game, Purpose::BestPlay, self.context).is_err();
            return Ok((self.play_out(game, ends, each)?, Basis::Playouts { each, too_large }));
        }
        match solve_with(game, self.context) {
            Ok(solution) => {
                let chances = ends.iter().map(|end| Estimate::exact(solution.chance_of(end, Seat::First))).collect();
                Ok((chances, Basis::Solved { error_bound: solution.error_bound() }))
            }
            Err(Error::TooLarge { .. }) => {
                let share_in_hundreds = PLAYOUTS_IN_ALL / ends.len() as u64 / 100 * 100;
                let each = share_in_hundreds.clamp(MIN_PLAYOUTS_A_MOVE, MAX_PLAYOUTS_A_MOVE);
                Ok((self.play_out(game, ends, each)?, Basis::Playouts { each, too_large: true }))
            }
            Err(error) => Err(error),
        }
    }

    fn play_out<G: Game>(&self, game: &G, ends: &[State<G>], each: u64) -> Result<Vec<Estimate>> {
        let careful = Player::from_chain(Chain::careful());
        let mut assignments = Vec::new();
        for end in ends {
            let subject = format!("advise;{};{};{}", game.variant().key(), end.seen_by(Seat::First), end.seat());
            let key = StreamKey::new(self.seed, &subject).counting_from_zero();
            let mut contest = Contest::between(game, [careful.clone(), careful.clone()], self.seed).resumed(*end, key);
            contest.max_turns = MAX_TURNS;
            let playouts = if end.phase() == Phase::Won { 0 } else { each };
            assignments.push(Assignment::new(contest, 0..playouts));
        }
        let driver = Driver::new(self.context, ends.len() as u64 * each).reporting("Playing out");
        let mut chances = Vec::new();
        for (end, tally) in ends.iter().zip(driver.tallies(assignments)?) {
            let half_wins = 2 * tally.wins(Seat::First) + tally.unfinished();
            chances.push(match end.phase() {
                Phase::Won => Estimate::between(1.0, [1.0, 1.0]),
                _ => Estimate::wilson(half_wins as f64 / (2 * each) as f64, each as f64),
            });
        }
        Ok(chances)
    }
}

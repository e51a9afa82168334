//! The search for the best short rules of thumb.
//!
//! The chains of each length are the best of the length before, with one more word put in anywhere.
//! They race: all play some games, the best third play three times as many, and so on.

use std::ops::Range;

use itertools::Itertools;
use rayon::prelude::*;

use super::Exact;
use crate::chance::Seed;
use crate::engine::{Fixture, MAX_TURNS};
use crate::error::Result;
use crate::games::Preference;
use crate::games::{Game, Seat};
use crate::policy::{Chain, Player};
use crate::solve::Solver;
use crate::stats::Estimate;

/// The chains of one length that are extended. Every single word is.
const BEAM: usize = 8;
const ROUNDS: u32 = 5;
/// A chain that needs longer than this to win is no rule of thumb.
const SEARCH_TURNS: u32 = 5000;
/// Up to this many slots, the winners are measured exactly.
const SMALL: f64 = 500_000.0;

/// The best chain of one length, measured apart from the search.
#[derive(Clone, Debug)]
pub struct Lesson {
    pub words: usize,
    pub chain: String,
    pub advice: String,
    /// Its win rate in each seat.
    pub seats: [Estimate; 2],
    /// The games in each seat, unless the rates are exact.
    pub games: Option<u64>,
    /// The share of games that did not end.
    pub unfinished: f64,
}

impl Lesson {
    pub fn win_rate(&self) -> Estimate {
        self.seats[0].mean_with(self.seats[1])
    }
}

pub struct Coach<'a, G: Game> {
    pub game: &'a G,
    pub opponent: Player<G>,
    pub solver: &'a Solver,
    /// What each chain plays in each seat in the first round.
    pub games: u64,
    pub seed: Seed,
}

impl<G: Game> Coach<'_, G> {
    /// A lesson for each length from none to `words`.
    pub fn lessons(&self, words: usize) -> Result<Vec<Lesson>> {
        let mut best = vec![Chain::new(Vec::new())];
        let mut lessons = vec![self.measure(&best[0])?];
        for length in 1..=words {
            best = self.race(extensions(&best), length)?;
            let Some(winner) = best.first() else { break };
            lessons.push(self.measure(winner)?);
            best.truncate(if length == 1 { usize::MAX } else { BEAM });
        }
        Ok(lessons)
    }

    fn fixture(&self, chain: &Chain<G>, seat: Seat) -> Fixture<G> {
        let mut players = [Player::from_chain(chain.clone()), self.opponent.clone()];
        players.rotate_left(seat as usize);
        Fixture::between(self.game, players, self.seed)
    }

    /// The places of the games of one round. Those of the round after the last measure the winner.
    fn places(&self, round: u32) -> Range<u64> {
        let end = |rounds: u32| self.games * (3u64.pow(rounds) - 1) / 2;
        end(round)..end(round + 1)
    }

    /// The chains from best to worst.
    fn race(&self, chains: Vec<Chain<G>>, length: usize) -> Result<Vec<Chain<G>>> {
        let mut field: Vec<(Chain<G>, u64)> = chains.into_iter().map(|chain| (chain, 0)).collect();
        let entrants = field.len();
        let runners = |round: u32| entrants.div_ceil(3usize.pow(round)).max(3).min(entrants);
        let work = (0..ROUNDS).map(|round| runners(round) as u64 * 3u64.pow(round)).sum();
        let bar = self.solver.progress.bar(work, format!("Racing {entrants} chains of length {length}"));
        for round in 0..ROUNDS {
            let left = &mut field[..runners(round)];
            left.par_iter_mut().try_for_each(|(chain, wins)| {
                for seat in Seat::BOTH {
                    *wins += self.fixture(chain, seat).tally(self.places(round), SEARCH_TURNS, false)?.wins(seat);
                }
                bar.inc(3u64.pow(round));
                Ok::<_, crate::Error>(())
            })?;
            left.sort_by_key(|&(_, wins)| std::cmp::Reverse(wins));
        }
        Ok(field.into_iter().map(|(chain, _)| chain).collect())
    }

    fn measure(&self, chain: &Chain<G>) -> Result<Lesson> {
        let exactly = !self.opponent.searches() && self.game.slot_count().is_ok_and(|slots| slots <= SMALL);
        let places = self.places(ROUNDS);
        let games = places.end - places.start;
        let [first, second] = Seat::BOTH.map(|seat| -> Result<(Estimate, f64)> {
            let fixture = self.fixture(chain, seat);
            if exactly {
                let exact = Exact::of(&fixture, self.solver)?;
                return Ok((Estimate::exact(exact.wins[seat as usize]), exact.never_ends));
            }
            let tally = fixture.tally(places.clone(), MAX_TURNS, false)?;
            Ok((
                Estimate::wilson(tally.wins(seat) as f64 / games as f64, games as f64),
                tally.unfinished() as f64 / games as f64,
            ))
        });
        let (first, second) = (first?, second?);
        Ok(Lesson {
            words: chain.preferences.len(),
            chain: chain.to_string(),
            advice: chain.advice(),
            seats: [first.0, second.0],
            games: (!exactly).then_some(games),
            unfinished: first.1.midpoint(second.1),
        })
    }
}

/// Every chain made by putting a new word into one of these.
fn extensions<G: Game>(chains: &[Chain<G>]) -> Vec<Chain<G>> {
    let mut longer = Vec::new();
    for Chain { preferences, .. } in chains {
        let unused = Preference::all().into_iter().filter(|new| preferences.iter().all(|old| old.word != new.word));
        for (new, place) in unused.cartesian_product(0..=preferences.len()) {
            longer.push(Chain::new([&preferences[..place], &[new], &preferences[place..]].concat()));
        }
    }
    longer.into_iter().unique_by(ToString::to_string).collect()
}

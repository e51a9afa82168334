//! The search for the best short rules of thumb.
//!
//! The chains of each length are the best of the length before, with one more word put in anywhere.
//! They race: all play some games, the best third play three times as many, and so on.

use std::cmp::Reverse;
use std::ops::Range;

use itertools::Itertools;

use crate::chance::Seed;
use crate::context::Context;
use crate::engine::{Assignment, Contest, Driver};
use crate::error::Result;
use crate::games::{Game, Preference, Seat};
use crate::order::Order;
use crate::policy::{Chain, Player};
use crate::solve::{Purpose, check_size, evaluate_pair};
use crate::stats::Estimate;

/// So many of the best chains of one length are extended, and every chain of one word.
const BEAM: usize = 8;
const ROUNDS: u32 = 5;
/// A chain that needs longer than this to win is no rule of thumb.
const SEARCH_TURNS: u32 = 5000;
/// Each round has this many times the games of the one before, and the field shrinks by as much.
const GROWTH: u64 = 3;
/// No round has fewer chains than this.
const FINALISTS: usize = 3;

/// The best chain of one length, measured apart from the search.
#[derive(Clone, Debug)]
pub struct Lesson {
    pub words: usize,
    pub chain: String,
    pub advice: String,
    /// Its win rates.
    pub as_first: Estimate,
    pub as_second: Estimate,
    /// The games in each seat, unless the rates are exact.
    pub games: Option<u64>,
    /// The share of games that did not end.
    pub unfinished: f64,
}

impl Lesson {
    pub fn win_rate(&self) -> Estimate {
        self.as_first.mean_with(self.as_second)
    }
}

pub struct Coach<'a, G: Game> {
    pub game: &'a G,
    pub opponent: Player<G>,
    pub context: &'a Context,
    /// What each chain plays in each seat in the first round.
    pub games: u64,
    pub seed: Seed,
    /// Whether to work the winners' rates out exactly, where the variant is quick to solve.
    pub prefers_exact: bool,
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
            if length > 1 {
                best.truncate(BEAM);
            }
        }
        Ok(lessons)
    }

    /// The game and its players, with the chain in one seat. It gives any handicap above 0, wherever it sits.
    fn seated(&self, chain: &Chain<G>, seat: Seat) -> (G, [Player<G>; 2]) {
        let (pupil, opponent) = (Player::from_chain(chain.clone()), self.opponent.clone());
        match seat {
            Seat::First => (self.game.clone(), [pupil, opponent]),
            Seat::Second => (self.game.variant().with_seats_swapped().game(), [opponent, pupil]),
        }
    }

    /// The places of the games of one round, which follow those of the round before. The round after the last
    /// measures the winner.
    fn places(&self, round: u32) -> Range<u64> {
        let games_in = |round: u32| self.games * GROWTH.pow(round);
        let start = (0..round).map(games_in).sum();
        start..start + games_in(round)
    }

    /// The chains from best to worst.
    fn race(&self, chains: Vec<Chain<G>>, length: usize) -> Result<Vec<Chain<G>>> {
        let mut field = chains.into_iter().map(|chain| Entrant { chain, wins: 0 }).collect_vec();
        let entrants = field.len();
        let left_in = |round: u32| entrants.div_ceil(GROWTH.pow(round) as usize).max(FINALISTS).min(entrants);
        let games_in = |round: u32| 2 * left_in(round) as u64 * self.games * GROWTH.pow(round);
        let driver = Driver::new(self.context, (0..ROUNDS).map(games_in).sum())
            .reporting(format!("Racing {entrants} chains of length {length}"));
        for round in 0..ROUNDS {
            let dropped = field.split_off(left_in(round));
            let mut assignments = Vec::new();
            for (entrant, seat) in field.iter().cartesian_product(Seat::BOTH) {
                let (game, players) = self.seated(&entrant.chain, seat);
                let mut contest = Contest::between(&game, players, self.seed);
                contest.max_turns = SEARCH_TURNS;
                assignments.push(Assignment::new(contest, self.places(round)));
            }
            for (entrant, (as_first, as_second)) in field.iter_mut().zip(driver.tallies(assignments)?.iter().tuples()) {
                entrant.wins += as_first.wins(Seat::First) + as_second.wins(Seat::Second);
            }
            field = field.in_order_of(|entrant| Reverse(entrant.wins));
            field.extend(dropped);
        }
        Ok(field.into_iter().map(|entrant| entrant.chain).collect())
    }

    fn measure(&self, chain: &Chain<G>) -> Result<Lesson> {
        let is_exact = self.prefers_exact
            && !self.opponent.searches()
            && check_size(self.game, Purpose::PairIfQuick, self.context).is_ok();
        let places = self.places(ROUNDS);
        let games = places.end - places.start;
        let mut win_rates = Vec::new();
        let mut unfinished = 0.0;
        for seat in Seat::BOTH {
            let (game, players) = self.seated(chain, seat);
            if is_exact {
                let exact = evaluate_pair(&game, players.each_ref(), self.context)?;
                win_rates.push(Estimate::exact(exact.win_chance(seat)));
                unfinished += exact.never_ends();
            } else {
                let assignment = Assignment::new(Contest::between(&game, players, self.seed), places.clone());
                let tally = Driver::new(self.context, games).tally(assignment)?;
                win_rates.push(Estimate::wilson(tally.wins(seat) as f64 / games as f64, games as f64));
                unfinished += tally.unfinished() as f64 / games as f64;
            }
        }
        Ok(Lesson {
            words: chain.preferences.len(),
            chain: chain.to_string(),
            advice: chain.advice(),
            as_first: win_rates[0],
            as_second: win_rates[1],
            games: (!is_exact).then_some(games),
            unfinished: unfinished / 2.0,
        })
    }
}

/// A chain in the race, with its wins in all the rounds so far.
struct Entrant<G: Game> {
    chain: Chain<G>,
    wins: u64,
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

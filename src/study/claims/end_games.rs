//! End games as they arise in play, and how one policy fares against another from there.

use std::collections::BTreeMap;

use super::{Claims, MAX_TURNS};
use crate::chance::{GameNumber, StreamKey};
use crate::engine::{Assignment, Contest, Driver, Tally, in_end_game};
use crate::error::Result;
use crate::games::puluc::Puluc;
use crate::games::{Game, Phase, Position, Seat, State, Transcript};
use crate::stats::Estimate;

/// At most so many games are searched for end games, since one thread does it.
const MAX_GAMES_SEARCHED: u64 = 100_000;

/// A position, seen by the player to throw, and the number of games whose end game began there.
struct EndGame {
    position: Position<Puluc>,
    games: u64,
}

impl Claims<'_> {
    /// The win rate of `policy` against `opponent` in the end games that it reaches against itself. It plays each
    /// from both sides, so that whoever is ahead there, equal players would win half. There is no rate if no end game
    /// was reached, or some game went unfinished.
    pub(super) fn matchup_in_end_games(&self, policy: &str, opponent: &str) -> Result<Option<Estimate>> {
        let game: Puluc = self.variant.game();
        let Some(end_games) = self.end_games(&game, policy)? else { return Ok(None) };
        let mut rates = Vec::new();
        for (seat, names) in [(Seat::First, [policy, opponent]), (Seat::Second, [opponent, policy])] {
            let players = [self.player(&game, names[0])?, self.player(&game, names[1])?];
            let mut assignments = Vec::new();
            for EndGame { position, games } in &end_games {
                let key = StreamKey::new(self.seed, &format!("end game;{};{position};{seat}", self.variant.key()));
                let mut contest = Contest::between(&game, players.clone(), self.seed).resumed((*position).into(), key);
                contest.max_turns = MAX_TURNS;
                assignments.push(Assignment::new(contest, 0..*games));
            }
            let mut sum = Tally::default();
            for tally in Driver::new(self.context, MAX_GAMES_SEARCHED).tallies(assignments)? {
                sum += &tally;
            }
            rates.push(sum.win_rate(seat).filter(|_| sum.unfinished() == 0));
        }
        Ok(rates[0].zip(rates[1]).map(|(as_first, as_second)| as_first.mean_with(as_second)))
    }

    /// Unless some game went unfinished.
    fn end_games(&self, game: &Puluc, policy: &str) -> Result<Option<Vec<EndGame>>> {
        let player = self.player(game, policy)?;
        let mut contest = Contest::between(game, [player.clone(), player], self.seed);
        contest.max_turns = MAX_TURNS;
        let mut by_notation = BTreeMap::new();
        for number in 1..=self.games.min(MAX_GAMES_SEARCHED) {
            let (transcript, outcome) = contest.replay(GameNumber(number), self.context)?;
            if outcome.winner.is_none() {
                return Ok(None);
            }
            if let Some(position) = start_of_end_game(game, &transcript) {
                by_notation.entry(position.to_string()).or_insert(EndGame { position, games: 0 }).games += 1;
            }
        }
        Ok(Some(by_notation.into_values().collect()))
    }
}

/// The first position at the start of a turn in which each side has at most two pieces and can still move.
fn start_of_end_game(game: &Puluc, transcript: &Transcript) -> Option<Position<Puluc>> {
    let after_each_turn = transcript.steps(game).filter(|step| step.ends_turn()).map(|step| step.after);
    let mut turn_starts = std::iter::once(State::from(game.start())).chain(after_each_turn);
    let state = turn_starts.find(|state| in_end_game(game, state))?;
    let is_open = state.phase() != Phase::Won && Seat::BOTH.iter().all(|&seat| state.piles(seat).next().is_some());
    is_open.then(|| state.seen_by(state.seat()))
}

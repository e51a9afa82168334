//! What each way to play a throw is worth.

use std::collections::HashSet;

use itertools::Itertools;

use crate::chance::{Seed, StreamKey, Throw};
use crate::context::Context;
use crate::engine::{Assignment, Contest, Driver};
use crate::error::{Error, Result};
use crate::games::{Game, Phase, Play, Position, Rules, Seat, State, describe_play, for_each_end, plays};
use crate::policy::{Chain, Player};
use crate::solve::{Purpose, TIE, check_size, solve_with};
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
    /// How far it falls short of the best way. For the first listed there is nothing.
    pub gives_away: Option<Estimate>,
    /// One more than the number of better ways, so equal ways share a rank.
    pub rank: u32,
    pub standing: Standing,
}

/// How a play compares with the others of its throw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// It ends the game.
    Wins,
    /// Another play ends the game, and this one has the same chance.
    EqualToWin,
    /// It is better than every other.
    Best,
    /// It is one of several that share the highest chance.
    EqualBest,
    Worse,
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

/// A play with the state that it leads to, and the mover's chance there.
struct Candidate<G: Game> {
    play: Play,
    end: State<G>,
    win_chance: Estimate,
}

impl<G: Game> Candidate<G> {
    fn wins(&self) -> bool {
        self.end.phase() == Phase::Won
    }
}

/// Plays with equal chances.
struct Tier<G: Game> {
    /// The highest of their chances, which differ by no more than [`TIE`].
    win_chance: Estimate,
    candidates: Vec<Candidate<G>>,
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
            let candidates = plays.into_iter().zip(&mut chances).map(|((play, end), win_chance)| Candidate {
                play,
                end,
                win_chance,
            });
            advice.extend(rank(game, throw, &state, candidates.collect()));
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

/// The plays of one throw, from best to worst.
fn rank<G: Game>(game: &G, throw: Throw, state: &State<G>, candidates: Vec<Candidate<G>>) -> Vec<Advice> {
    let can_win = candidates.iter().any(Candidate::wins);
    let mut advice = Vec::new();
    let mut best_chance = None;
    for tier in tiers(candidates) {
        let rank = advice.len() as u32 + 1;
        let standing = if rank > 1 {
            Standing::Worse
        } else if can_win {
            Standing::EqualToWin
        } else if tier.candidates.len() > 1 {
            Standing::EqualBest
        } else {
            Standing::Best
        };
        for candidate in settle(game, state, tier.candidates) {
            // Equal solved chances differ only by rounding, which is no loss. An estimate keeps its own interval.
            let is_solved = candidate.win_chance.interval.is_none();
            let chance = if is_solved { tier.win_chance } else { candidate.win_chance };
            advice.push(Advice {
                throw,
                play: describe_play(game, state, &candidate.play),
                position: candidate.end.seen_by(Seat::First).to_string(),
                win_chance: candidate.win_chance,
                gives_away: best_chance.map(|best| Difference::between(chance, best).estimate),
                rank,
                standing: if candidate.wins() { Standing::Wins } else { standing },
            });
            best_chance.get_or_insert(chance);
        }
    }
    advice
}

/// Groups plays by their chances, from the highest down.
fn tiers<G: Game>(mut candidates: Vec<Candidate<G>>) -> Vec<Tier<G>> {
    candidates.sort_by(|a, b| b.win_chance.value.total_cmp(&a.win_chance.value));
    let mut tiers: Vec<Tier<G>> = Vec::new();
    for candidate in candidates {
        match tiers.last_mut() {
            Some(tier) if candidate.win_chance.value >= tier.win_chance.value - TIE => tier.candidates.push(candidate),
            _ => tiers.push(Tier { win_chance: candidate.win_chance, candidates: vec![candidate] }),
        }
    }
    tiers
}

/// Orders equal plays: a win, then those that `optimal` would choose, then those it would choose from the rest.
fn settle<G: Game>(game: &G, state: &State<G>, equal: Vec<Candidate<G>>) -> Vec<Candidate<G>> {
    let finisher = Chain::finisher();
    let (mut ordered, mut left): (Vec<_>, Vec<_>) = equal.into_iter().partition(Candidate::wins);
    while left.len() > 1 {
        let open = left.iter().map(|candidate| candidate.end.sides).collect();
        let favoured = favoured_ends(game, &finisher, state, &open);
        ordered.extend(left.extract_if(.., |candidate| favoured.contains(&candidate.end.sides)));
    }
    ordered.extend(left);
    ordered
}

/// Positions at the end of a throw, each as its two sides.
type Ends<G> = HashSet<[<G as Rules>::Side; 2]>;

/// Those of the `open` ends that a chain may reach, if at each move it keeps one of them within reach. There is
/// always one, since a chain never rules out every move.
fn favoured_ends<G: Game>(game: &G, chain: &Chain<G>, state: &State<G>, open: &Ends<G>) -> Ends<G> {
    if state.phase() != Phase::Choice {
        return HashSet::from([state.sides]);
    }
    let after = |chosen| {
        let mut next = *state;
        game.play(&mut next, chosen);
        next
    };
    let legal = state.moves();
    let shortlist = legal.by_rank(|rank| {
        let mut is_open = false;
        for_each_end(game, &after(legal.at_rank(rank)), |end| is_open |= open.contains(&end.sides));
        is_open
    });
    let favourites = chain.narrow(game, state, shortlist);
    favourites.iter().flat_map(|chosen| favoured_ends(game, chain, &after(chosen), open)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::buffa::Buffa;
    use crate::games::puluc::Puluc;
    use crate::solve::Predictable;
    use crate::testing::{game, thrown};

    /// The positions in which a player may leave a throw.
    fn choices<G: Game>(game: &G, player: &Player<G>, state: &State<G>) -> Vec<String> {
        if state.phase() != Phase::Choice {
            return vec![state.seen_by(Seat::First).to_string()];
        }
        let mut found = Vec::new();
        for chosen in player.favourites(game, state).iter() {
            let mut next = *state;
            game.play(&mut next, chosen);
            found.extend(choices(game, player, &next));
        }
        found
    }

    fn assert_optimal_makes_the_plays_listed_first<G: Game>(game: &G, positions: &[&str]) {
        let optimal = Player::new(game, "optimal").unwrap();
        let adviser = Adviser { context: &Context::new(), playouts: None, seed: Seed(1) };
        let throws = game.throws().iter().map(|&(throw, _)| throw).collect_vec();
        let mut ties = 0;
        for text in positions {
            let position = game.position(text).unwrap();
            let (advice, _) = adviser.advise(game, position, &throws).unwrap();
            for of_throw in advice.chunk_by(|a, b| a.throw == b.throw) {
                let mut state = State::from(position);
                game.receive(&mut state, of_throw[0].throw);
                let chosen: HashSet<String> = choices(game, &optimal, &state).into_iter().collect();
                let listed_first = of_throw[..chosen.len()].iter().map(|row| row.position.clone()).collect();
                assert_eq!(chosen, listed_first, "{text} with {}", of_throw[0].throw);
                ties += usize::from(of_throw[chosen.len()..].iter().any(|row| row.rank == 1));
            }
        }
        assert!(ties > 0, "no position has a tie to settle");
    }

    #[test]
    fn equal_moves_are_ordered_as_optimal_settles_them() {
        let puluc: Puluc = game("pieces=2");
        assert_optimal_makes_the_plays_listed_first(&puluc, &["0 8+1 | -", "0 2+1 | -", "3+1 8+1 | -", "0 2 | 0 3"]);
    }

    #[test]
    fn among_equal_plays_of_several_dice_those_that_bear_off_come_first() {
        let buffa: Buffa = game("track=12 pieces=2 dice=2 max_move=optional");
        let state = thrown(&buffa, "9 12 | 5 6", "1,2");
        let as_equal = |(play, end)| Candidate { play, end, win_chance: Estimate::exact(0.5) };
        let candidates = plays(&buffa, &state).into_iter().map(as_equal).collect();
        let advice = rank(&buffa, buffa.throw("1,2").unwrap(), &state, candidates);

        let bears_off = advice.iter().map(|row| row.play.contains("off")).dedup().collect_vec();
        assert_eq!(bears_off, [true, false], "{advice:?}");
        assert!(advice.iter().all(|row| row.standing == Standing::EqualBest));
    }
}

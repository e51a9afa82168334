//! Putting the plays of a throw in order, with those that cannot be told apart side by side.

use std::collections::HashSet;

use super::{Advice, Candidate, Source, Standing, Thrown};
use crate::games::{Game, Phase, Rules, Seat, State, describe_play, paths, plays};
use crate::order::Order;
use crate::policy::Chain;
use crate::solve::TIE;
use crate::stats::{Difference, Estimate, LEVEL};

/// The plays of one throw, from best to worst.
pub(super) fn rank<G: Game>(game: &G, thrown: Thrown<G>) -> Vec<Advice> {
    let Thrown { throw, state, candidates } = thrown;
    let can_win = candidates.iter().any(Candidate::wins);
    let is_forced = candidates.len() == 1;
    let tiers = tiers(candidates);
    let best_chance = tiers[0][0].win_chance;
    let mut is_best_listed = false;
    let mut advice = Vec::new();
    for tier in tiers {
        let highest_chance = tier[0].win_chance;
        let rank = advice.len() as u32 + 1;
        let standing = if rank > 1 {
            Standing::Worse
        } else if is_forced {
            Standing::Forced
        } else if can_win {
            Standing::EqualToWin
        } else if tier.len() > 1 {
            Standing::EqualBest
        } else {
            Standing::Best
        };
        for candidate in in_order(game, &state, tier) {
            // Equal solved chances differ only by rounding, which is no loss. An estimate keeps its own interval.
            let chance = if candidate.source == Source::Solver { highest_chance } else { candidate.win_chance };
            let is_best = !is_best_listed && chance == best_chance;
            is_best_listed |= is_best;
            advice.push(Advice {
                throw,
                play: describe_play(game, &state, &candidate.play),
                paths: paths(game, &state, &candidate.play),
                position: candidate.end.seen_by(Seat::First).to_string(),
                throws_again: candidate.end.seat() == Seat::First && !candidate.wins(),
                win_chance: candidate.win_chance,
                source: candidate.source,
                gives_away: (!is_best).then(|| Difference::between(chance, best_chance).estimate),
                rank,
                standing: if candidate.wins() { Standing::Wins } else { standing },
            });
        }
    }
    advice
}

/// Groups the plays that are tied, from the highest chance down. Those that were not played out come last.
fn tiers<G: Game>(candidates: Vec<Candidate<G>>) -> Vec<Vec<Candidate<G>>> {
    let by_chance = candidates.highest_first(|candidate| candidate.win_chance.value);
    let mut left = by_chance.in_order_of(|candidate| candidate.source == Source::Expert);
    // The leader is the luckiest of several, so each test allows for every pair that might have been compared.
    let played_out = left.iter().filter(|candidate| candidate.source == Source::Playouts).count();
    let level = LEVEL / (played_out * played_out.saturating_sub(1) / 2).max(1) as f64;

    let mut tiers = Vec::new();
    while let Some(&Candidate { win_chance, source, .. }) = left.first() {
        let is_tied =
            |other: &mut Candidate<G>| other.source == source && are_tied(win_chance, other.win_chance, level);
        tiers.push(left.extract_if(.., is_tied).collect());
    }
    tiers
}

fn are_tied(higher: Estimate, lower: Estimate, level: f64) -> bool {
    let difference = Difference::between(lower, higher);
    difference.estimate.value <= TIE
        || difference.estimate.has_too_few_games
        || difference.p.is_some_and(|p| p >= level)
}

/// Orders tied plays by what does not depend on the seed: how they look at first sight, and then as [`settle`] does.
fn in_order<G: Game>(game: &G, state: &State<G>, tied: Vec<Candidate<G>>) -> Vec<Candidate<G>> {
    let mut tied = tied.highest_first(|candidate| candidate.at_first_sight);
    let mut ordered = Vec::new();
    while let Some(&Candidate { at_first_sight, .. }) = tied.first() {
        let equal = tied.extract_if(.., |other| other.at_first_sight >= at_first_sight - TIE).collect();
        ordered.extend(settle(game, state, equal));
    }
    ordered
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
    // The sort keeps the order of plays that win equally soon, to five decimals.
    ordered.in_order_of(|candidate| (!candidate.wins(), (candidate.turns_to_win * 1e5).round() as u64))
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
    let shortlist =
        legal.by_rank(|rank| plays(game, &after(legal.at_rank(rank))).iter().any(|(_, end)| open.contains(&end.sides)));
    let favourites = chain.narrow(game, state, shortlist);
    favourites.iter().flat_map(|chosen| favoured_ends(game, chain, &after(chosen), open)).collect()
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::chance::Seed;
    use crate::context::Context;
    use crate::games::buffa::Buffa;
    use crate::games::plays;
    use crate::games::puluc::Puluc;
    use crate::policy::{Evaluators, Player};
    use crate::solve::Predictable;
    use crate::study::Question;
    use crate::testing::{game, thrown};

    /// The positions in which a player may leave a throw.
    fn choices<G: Game>(game: &G, player: &Player<G>, state: &State<G>) -> Vec<String> {
        if state.phase() != Phase::Choice {
            return vec![state.seen_by(Seat::First).to_string()];
        }
        let mut found = Vec::new();
        for chosen in player.favourites(game, state, &Default::default()).iter() {
            let mut next = *state;
            game.play(&mut next, chosen);
            found.extend(choices(game, player, &next));
        }
        found
    }

    fn assert_optimal_makes_the_plays_listed_first<G: Game>(game: &G, positions: &[&str]) {
        let optimal = Player::new(game, "optimal").unwrap();
        let context = &Context::new();
        let mut ties = 0;
        for text in positions {
            let position = game.position(text).unwrap();
            let question = Question::read(game, Some(text), None, None, Seed(1)).unwrap();
            let advice = question.answer(game, &mut Evaluators::new(context), context).unwrap().advice;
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
        let as_equal = |(play, end)| Candidate {
            play,
            end,
            at_first_sight: 0.5,
            turns_to_win: f64::INFINITY,
            win_chance: Estimate::exact(0.5),
            source: Source::Solver,
        };
        let candidates = plays(&buffa, &state).into_iter().map(as_equal).collect();
        let advice = rank(&buffa, Thrown { throw: buffa.throw("1,2").unwrap(), state, candidates });

        let bears_off = advice.iter().map(|row| row.play.contains("off")).dedup().collect_vec();
        assert_eq!(bears_off, [true, false], "{advice:?}");
        assert!(advice.iter().all(|row| row.standing == Standing::EqualBest));
    }

    #[test]
    fn plays_that_the_playouts_cannot_tell_apart_are_tied_in_the_experts_order() {
        let puluc = Puluc::default();
        let state = thrown(&puluc, "0x3 2 4 | 0x5", "1");
        let figures = [(0.6, 0.50), (0.5, 0.51), (0.4, 0.30)];
        let played_out = |((play, end), (at_first_sight, share))| Candidate {
            play,
            end,
            at_first_sight,
            turns_to_win: f64::INFINITY,
            win_chance: Estimate::wilson(share, 1000.0),
            source: Source::Playouts,
        };
        let candidates = plays(&puluc, &state).into_iter().zip(figures).map(played_out).collect();
        let advice = rank(&puluc, Thrown { throw: puluc.throw("1").unwrap(), state, candidates });

        let listed = advice.iter().map(|row| (row.play.as_str(), row.rank)).collect_vec();
        assert_eq!(listed, [("city to 1", 1), ("2 to 3", 1), ("4 to 5", 3)]);
        assert_eq!(advice[1].gives_away, None);
    }
}

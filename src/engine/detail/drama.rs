//! The measures of `--drama`, which rest on the win chance.

use itertools::Itertools;

use super::measure::PARTS_OF_A_WIN;
use super::{Counter, Detail, Measure, Share};
use crate::games::{Event, Game, GameKind, Phase, Seat, State, Transcript};
use crate::policy::SharedEvaluator;
use crate::stats::Unit;

pub const WINNERS_LOWEST_CHANCE: Measure = Measure::mean_chance(
    "winners_lowest_chance",
    "The winner's lowest chance",
    Unit::Percent,
    "the winner's lowest chance",
)
.saying("on average the winner's chance falls as low as {}");
pub const FAVOURITE_CHANGES: Measure = Measure::per_game("favourite_changes", "Changes of favourite")
    .saying("the favourite changes {} times in the average game");
pub const DECIDED_SHARE: Measure =
    Measure::share("decided_share", "Turns played once the game is all but decided", "turns")
        .saying("{} of turns are played once the game is all but decided");
pub const LARGEST_SWING: Measure =
    Measure::mean_chance("largest_swing", "The largest swing of a game in one turn", Unit::Points, "percentage points")
        .saying("a game's largest swing in one turn averages {} percentage points");
const FROM_THROWS: Measure =
    Measure::share("from_throws", "Movement that comes from throws", "the movement in the win chance")
        .saying("throws cause {} of the movement in the win chance")
        .summing_chances();
const FROM_CHOICES: Measure =
    Measure::share("from_choices", "Movement that comes from mistakes", "the movement in the win chance")
        .saying("mistakes cause {} of the movement in the win chance")
        .summing_chances();
const LUCK: Measure = Measure::mean_chance(
    "luck",
    "The movement of the win chance by throws",
    Unit::Points,
    "percentage points a game, up or down",
)
.saying("a game's throws move the win chance up and down by a total of {} points");
const AT_STAKE: Measure = Measure::mean_chance(
    "at_stake",
    "The win chance at stake in the choices",
    Unit::Points,
    "percentage points a game, best plays less worst",
)
.saying("a game's choices put a total of {} points of win chance at stake");
pub const HELPLESS_TURNS: Measure = Measure::per_game("helpless_turns", "Turns with one side left nothing to move")
    .saying("in the average game, one side has nothing left to move for {} turns");
const HELPLESS_SHARE: Measure = Measure::share("helpless_share", "Turns with one side left nothing to move", "turns")
    .saying("in {} of turns one side has nothing left to move");

const OF_EVERY_GAME: &[Measure] = &[
    WINNERS_LOWEST_CHANCE,
    FAVOURITE_CHANGES,
    DECIDED_SHARE,
    LARGEST_SWING,
    FROM_THROWS,
    FROM_CHOICES,
    LUCK,
    AT_STAKE,
];
/// In Buffa a side that has nothing to move has won.
const OF_PULUC: &[Measure] = &[HELPLESS_TURNS, HELPLESS_SHARE];

/// A player becomes the favourite on reaching this chance. With a line at a half, every tremor of a level game would
/// count as a change.
const FAVOURITE: f64 = 0.55;
/// A game is all but decided once the winner's chance never again falls below this.
const ALL_BUT_DECIDED: f64 = 0.95;

impl Measure {
    /// Every measure of `--drama` that a game has.
    pub fn of_drama(kind: GameKind) -> Vec<&'static Self> {
        let own = if kind == GameKind::Puluc { OF_PULUC } else { &[] };
        OF_EVERY_GAME.iter().chain(own).collect()
    }

    /// Those of `detail` and then those of `drama`.
    pub fn with_drama(kind: GameKind) -> impl Iterator<Item = &'static Self> {
        Self::all(kind).into_iter().chain(Self::of_drama(kind))
    }
}

/// Measures finished games.
pub struct DramaObserver<'a, G: Game> {
    game: &'a G,
    evaluator: &'a SharedEvaluator<G>,
    counter: Counter,
}

/// What happened to the win chance in one game.
#[derive(Default)]
struct Swings {
    /// The winner's chance before turn 1 and after each turn.
    winners_chances: Vec<f64>,
    /// The sum over the throws of how far each moved the chance, supposing that it was then played at its best.
    luck: f64,
    /// The sum over the plays of how far each fell short of the best.
    given_away: f64,
    /// The sum over the throws of the gap between the best play and the worst.
    at_stake: f64,
    helpless_turns: u32,
}

impl<'a, G: Game> DramaObserver<'a, G> {
    pub fn new(game: &'a G, evaluator: &'a SharedEvaluator<G>) -> Self {
        Self { game, evaluator, counter: Counter::default() }
    }

    pub fn measure(&mut self, transcript: &Transcript, winner: Seat) {
        let Swings { winners_chances, luck, given_away, at_stake, helpless_turns } = self.follow(transcript, winner);
        let turns = winners_chances.len() as u32 - 1;
        let lowest = winners_chances.iter().fold(1.0, |lowest, chance| chance.min(lowest));
        let swings = winners_chances.windows(2).map(|pair| (pair[1] - pair[0]).abs());
        // The last chance is the win itself, which no turn follows.
        let decided_turns = winners_chances.iter().rev().take_while(|&&chance| chance >= ALL_BUT_DECIDED).count() - 1;
        let movement = in_parts(luck).saturating_add(in_parts(given_away));

        let counter = &mut self.counter;
        counter.add(&WINNERS_LOWEST_CHANCE, in_parts(lowest));
        counter.add(&FAVOURITE_CHANGES, favourite_changes(&winners_chances));
        counter.add_share(&DECIDED_SHARE, Share { hits: decided_turns as u32, chances: turns });
        counter.add(&LARGEST_SWING, in_parts(swings.fold(0.0, f64::max)));
        counter.add_share(&FROM_THROWS, Share { hits: in_parts(luck), chances: movement });
        counter.add_share(&FROM_CHOICES, Share { hits: in_parts(given_away), chances: movement });
        counter.add(&LUCK, in_parts(luck));
        counter.add(&AT_STAKE, in_parts(at_stake));
        counter.add(&HELPLESS_TURNS, helpless_turns);
        counter.add_share(&HELPLESS_SHARE, Share { hits: helpless_turns, chances: turns });
    }

    fn follow(&self, transcript: &Transcript, winner: Seat) -> Swings {
        let mut turn_start = State::from(self.game.start());
        let mut winners_chance = self.evaluator.chance_of(&turn_start, winner);
        let mut swings = Swings { winners_chances: vec![winners_chance], ..Swings::default() };
        // Once a throw has been made, the winner's chance if it is played at its best.
        let mut at_best = None;
        for step in transcript.steps(self.game) {
            if let Event::Throw(_) = step.event
                && step.after.phase() == Phase::Choice
            {
                let extremes = self.evaluator.extremes(&step.after);
                swings.at_stake += extremes.best - extremes.worst;
                at_best = Some(if step.before.seat() == winner { extremes.best } else { 1.0 - extremes.best });
            }
            if step.after.phase() != Phase::Choice {
                let after_play = self.evaluator.chance_of(&step.after, winner);
                // A pass leaves no choice, and so is its own best play.
                let after_throw = at_best.take().unwrap_or(after_play);
                swings.luck += (after_throw - winners_chance).abs();
                swings.given_away += (after_play - after_throw).abs();
                winners_chance = after_play;
            }
            if step.ends_turn() {
                swings.winners_chances.push(winners_chance);
                swings.helpless_turns += u32::from(turn_start.piles(winner.other()).next().is_none());
                turn_start = step.after;
            }
        }
        swings
    }

    pub fn finish(self) -> Detail {
        self.counter.finish()
    }
}

fn in_parts(chance: f64) -> u32 {
    (chance * PARTS_OF_A_WIN).round() as u32
}

/// How often the favourite changes, given one player's chances. The first favourite of a game is no change.
fn favourite_changes(chances: &[f64]) -> u32 {
    let with_a_favourite = chances.iter().filter(|&&chance| chance >= FAVOURITE || chance <= 1.0 - FAVOURITE);
    let spells = with_a_favourite.map(|&chance| chance > 0.5).dedup().count();
    spells.saturating_sub(1) as u32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::context::Context;
    use crate::engine::detail::tests::written_out;
    use crate::games::puluc::Puluc;
    use crate::policy::{EvaluatorKind, Evaluators};
    use crate::testing::{game, results};

    #[test]
    fn a_game_with_one_piece_a_side_is_all_luck() {
        let game: Puluc = game("pieces=1");
        let context = Context::new();
        let mut evaluators = Evaluators::new(&context);
        let solution = evaluators.solution(&game).unwrap();
        // The first player stops two spaces from the enemy, who misses. It then captures, and needs two more turns.
        let script: &[(&str, &[u8])] =
            &[("4", &[0]), ("3", &[0]), ("1", &[4]), ("1", &[3]), ("1", &[5]), ("2", &[]), ("4", &[6])];
        let to_throw = |position| solution.win_chance(game.position(position).unwrap()).unwrap();
        let chances = [
            to_throw("0 | 0"),
            1.0 - to_throw("0 | 4"),
            to_throw("4 | 3"),
            1.0 - to_throw("3 | 5"),
            to_throw("5 | 4"),
            1.0,
        ];
        let swings = chances.windows(2).map(|pair| (pair[1] - pair[0]).abs()).collect_vec();

        let evaluator = evaluators.get(&game, EvaluatorKind::Solver).unwrap();
        let mut observer = DramaObserver::new(&game, &evaluator);
        observer.measure(&written_out(&game, script), Seat::First);
        let drama = observer.finish();

        let assert_is = |measure: &Measure, expected: f64| {
            let value = drama.estimate(measure).unwrap().value;
            assert!((value - expected).abs() < 1e-5, "{} is {value}, not {expected}", measure.name);
        };
        assert_is(&WINNERS_LOWEST_CHANCE, chances[3]);
        assert_is(&LARGEST_SWING, swings.iter().copied().fold(0.0, f64::max));
        assert_is(&LUCK, swings.iter().sum());
        assert_is(&FROM_THROWS, 1.0);
        assert_is(&FROM_CHOICES, 0.0);
        assert_is(&AT_STAKE, 0.0);
        assert_is(&DECIDED_SHARE, 2.0 / 7.0);
        assert_is(&HELPLESS_TURNS, 2.0);
        assert_is(&HELPLESS_SHARE, 2.0 / 7.0);
    }

    #[test]
    fn a_level_game_keeps_its_last_favourite() {
        assert_eq!(favourite_changes(&[0.5, 0.6, 0.49, 0.46, 0.7, 1.0]), 0);
        assert_eq!(favourite_changes(&[0.5, 0.6, 0.4, 0.52, 0.3, 1.0]), 2);
    }

    #[test]
    fn best_play_gives_nothing_away_and_random_play_does() {
        let tallies = results("pieces = 2\npolicies = ['optimal', 'random']\ngames = 500\ndrama = true").tallies;
        let value = |cell: usize, measure| tallies[cell].detail.estimate(measure).unwrap().value;
        assert!(value(0, &FROM_CHOICES) < 1e-5);
        assert!(value(0, &AT_STAKE) > 0.1);
        assert!(value(3, &FROM_CHOICES) > 0.1);
        assert!((value(3, &FROM_CHOICES) + value(3, &FROM_THROWS) - 1.0).abs() < 1e-9);
    }
}

//! The tables of the commands other than `run`.

use itertools::Itertools;

use super::{Columns, Sheet};
use crate::commentary::claims::words;
use crate::experiment::Experiment;
use crate::games::{Game, Handicap, Play, Seat, State, describe_play, plays};
use crate::policy::{EvaluatorKind, PolicyName};
use crate::review::{Review, ReviewedThrow, Turn};
use crate::stats::Estimate;
use crate::study::design::{Brief, Candidate};
use crate::study::{
    Advice, Basis, Claim, Counsel, Evidence, Lesson, Match, Mistake, Odds, OddsRow, Replay, SolvedCell, Source,
    Standing, Strength, Subject,
};

/// `puluc odds`. Where there are several tables, a last column tells them apart.
pub fn odds(tables: &[Odds]) -> Sheet<'_> {
    /// A spreadsheet keeps 15 digits.
    const MAX_DENOMINATOR: u128 = 999_999_999_999_999;
    let fits = |row: &OddsRow| row.odds.denominator <= MAX_DENOMINATOR;
    Columns::<(Subject, &OddsRow)>::new()
        .column("throw", |(_, row)| u32::from(row.value))
        .column("odds_numerator", move |(_, row)| fits(row).then_some(row.odds.numerator as u64))
        .column("odds_denominator", move |(_, row)| fits(row).then_some(row.odds.denominator as u64))
        .column("expected_share", |(_, row)| row.odds.to_f64())
        .column("times", |(_, row)| row.times)
        .with_interval("share", |(_, row)| row.share())
        .column("z", |(_, row)| row.z())
        .column_if(tables.len() > 1, "of", |(subject, _)| subject.noun())
        .sheet(tables.iter().flat_map(|odds| odds.rows.iter().map(|row| (odds.subject, row))))
}

/// `puluc solve`.
pub fn solved<'a>(experiment: &Experiment, cells: &'a [SolvedCell]) -> Sheet<'a> {
    Columns::<&SolvedCell>::new()
        .cell(experiment, |row| &row.cell)
        .column("positions", |row| row.positions)
        .column("first_win_rate", |row| row.first_win_rate)
        .column("never_ends", |row| row.never_ends)
        .column("turns_mean", |row| row.means.map(|means| means.turns))
        .column("moves_mean", |row| row.means.map(|means| means.moves))
        .column("captures_mean", |row| row.means.map(|means| means.captures))
        .column("error_bound", |row| row.error_bound)
        .sheet(cells)
}

/// `puluc train`.
pub fn strengths<'a>(experiment: &'a Experiment, strengths: &'a [Strength]) -> Sheet<'a> {
    Columns::<&Strength>::new()
        .variant(experiment, |row| &row.cell)
        .with_interval("against_optimal", |row| row.against_optimal)
        .with_interval("against_careful", |row| row.against_careful)
        .with_interval("against_deeper", |row| row.against_deeper)
        .column("games_a_seat", |_| experiment.games)
        .column("unfinished", |row| row.unfinished)
        .with_interval("loss_a_decision", |row| row.loss_a_decision)
        .column("loss_against", |row| if row.loss_against == EvaluatorKind::Solver { "solver" } else { "rollouts" })
        .sheet(strengths)
}

/// `puluc calibrate match`: each opponent by name, with its match.
pub fn matches(matches: &[(String, Match)]) -> Sheet<'_> {
    Columns::<&(String, Match)>::new()
        .column("opponent", |(name, _)| name.clone())
        .column("games", |(_, result)| result.games)
        .with_interval("win_rate", |(_, result)| result.win_rate)
        .column("turns_mean", |(_, result)| result.turns)
        .column("unfinished", |(_, result)| result.unfinished)
        .sheet(matches)
}

/// `puluc moves`: the ways to play the throw that the first seat has received.
pub fn moves<G: Game>(game: &G, state: State<G>) -> Sheet<'_> {
    Columns::<(Play, State<G>)>::new()
        .column("position", |(_, end)| end.seen_by(Seat::First).to_string())
        .column("move", move |(play, _)| describe_play(game, &state, play))
        .sheet(plays(game, &state))
}

/// `puluc advise`.
pub fn advice<G: Game>(counsel: &Counsel<G>) -> Sheet<'_> {
    let (playouts, unfinished) = match counsel.basis {
        Basis::Solved { .. } | Basis::Judged => (None, None),
        Basis::Playouts { each, unfinished, .. } => (Some(each), Some(unfinished)),
    };
    let method = |row: &&Advice| match row.source {
        Source::Solver => "solved",
        Source::Playouts => "playouts",
        Source::Expert => "expert",
    };
    Columns::<&Advice>::new()
        .column("throw", |row| row.throw.to_string())
        .column("move", |row| row.play.clone())
        .column("position", |row| row.position.clone())
        .with_interval("win_chance", |row| row.win_chance)
        .with_interval("gives_away", |row| row.gives_away.unwrap_or(Estimate::exact(0.0)))
        .column("method", method)
        .column("playouts", move |row| playouts.filter(|_| row.source == Source::Playouts))
        .column("rank", |row| row.rank)
        .column("wins_game", |row| if row.standing == Standing::Wins { "yes" } else { "no" })
        .column("unfinished_share", move |_| unfinished)
        .column("win_chance_before_throw", |_| counsel.own_chance)
        .sheet(&counsel.advice)
}

/// The mistakes of a policy that has been scored exactly.
pub fn mistakes(mistakes: &[Mistake]) -> Sheet<'_> {
    Columns::<&Mistake>::new()
        .column("position", |row| row.position.clone())
        .column("throw_of_turn", |row| 1 + u32::from(row.is_second_throw))
        .column("throw", |row| row.throw.to_string())
        .column("played", |row| row.played.clone())
        .column("best", |row| row.best.clone())
        .column("gives_away", |row| row.gives_away)
        .column("times_a_game", |row| row.times_a_game)
        .column("cost", |row| row.cost())
        .sheet(mistakes)
}

/// `puluc coach`.
pub fn lessons<'a>(lessons: &'a [Lesson], against: &'a PolicyName) -> Sheet<'a> {
    Columns::<&Lesson>::new()
        .column("words", |row| row.words as u64)
        .column("chain", |row| row.chain.clone())
        .column("against", |_| against.to_string())
        .with_interval("win_rate", |row| row.win_rate())
        .with_interval("as_first", |row| row.as_first)
        .with_interval("as_second", |row| row.as_second)
        .column("unfinished_share", |row| row.unfinished)
        .column("games_a_seat", |row| row.games)
        .column("advice", |row| row.advice.clone())
        .sheet(lessons)
}

/// `puluc claims`.
pub fn claims(claims: &[Claim]) -> Sheet<'_> {
    struct ClaimRow<'a> {
        number: u32,
        claim: &'a Claim,
        evidence: &'a Evidence,
    }
    let numbered = (1..).zip(claims);
    let rows = numbered
        .flat_map(|(number, claim)| claim.evidence.iter().map(move |evidence| ClaimRow { number, claim, evidence }));
    Columns::<ClaimRow<'_>>::new()
        .column("claim", |row| row.number)
        .column("statement", |row| words(row.claim.kind).statement)
        .column("verdict", |row| row.claim.verdict.to_string())
        .column("group", |row| row.evidence.group.clone())
        .column("figure", |row| row.evidence.label.clone())
        .with_interval("estimate", |row| row.evidence.estimate)
        .column("unit", |row| words(row.claim.kind).label)
        .column("measure", |row| words(row.claim.kind).measure)
        .column("threshold", |row| words(row.claim.kind).threshold)
        .sheet(rows)
}

/// `puluc replay`.
pub fn turns<G: Game>(replay: &Replay<G>) -> Sheet<'_> {
    Columns::<(usize, &Turn<G>)>::new()
        .column("turn", |&(number, _)| number as u64)
        .column("seat", |(_, turn)| turn.seat.name())
        .column("throw", |(_, turn)| turn.throws.iter().map(|played| played.throw).join(" then "))
        .column("move", |(_, turn)| turn.throws.iter().map(|played| &played.play).join("; then "))
        .column("position", |(_, turn)| turn.after.seen_by(Seat::First).to_string())
        .column("first_win_chance", |&(number, _)| replay.win_chances.as_ref().map(|chances| chances.by_turn[number]))
        .column("judged_by", |_| replay.win_chances.as_ref().map(|chances| chances.judged_by.name()))
        .sheet((1..).zip(&replay.turns))
}

/// `puluc review`.
pub fn review<G: Game>(review: &Review<G>) -> Sheet<'_> {
    Columns::<&ReviewedThrow<G>>::new()
        .column("turn", |row| row.turn as u64)
        .column("seat", |row| row.seat.name())
        .column("throw", |row| row.throw.to_string())
        .column("move", |row| review.describe(row, &row.play))
        .column("luck", |row| row.luck)
        .column("gives_away", |row| row.gives_away)
        .column("best_move", |row| review.describe(row, &row.best_play))
        .column("first_win_chance", |row| row.first_win_chance())
        .column("judged_by", |_| review.chances.judged_by.name())
        .sheet(&review.throws)
}

/// `puluc design`. Its figures are in the units of the wishes, so shares are in percent.
pub fn candidates<'a>(brief: &'a Brief, candidates: &'a [Candidate]) -> Sheet<'a> {
    let lacks_handicap = !brief.space.uses_option_named(Handicap::KEY);
    let mut columns = Columns::<&Candidate>::new()
        .variant(&brief.space, |row| &row.cell)
        .column_if(lacks_handicap, Handicap::KEY, |row| f64::from(row.cell.variant.handicap().0))
        .column("meets", |row| row.meets(&brief.wishes).to_string());
    for criterion in brief.criteria() {
        let in_unit = move |row: &&Candidate| Some(row.figure(criterion)?.times(criterion.unit().scale()));
        columns = columns.with_interval(criterion.name(), in_unit);
    }
    columns
        .column("seconds_a_throw", |_| brief.pace.seconds)
        .column("stage", |row| row.stage.to_string())
        .column("games", |row| row.games)
        .column("unfinished", |row| row.unfinished)
        .sheet(candidates)
}

/// A run that `--dry-run` describes.
pub struct PlannedRun {
    pub cells: u64,
    pub games_a_cell: u64,
    pub total_games: u64,
    pub bytes: u64,
    pub folder: String,
    pub seconds: u64,
}

/// `puluc run --dry-run`.
pub fn planned_runs(runs: Vec<PlannedRun>) -> Sheet<'static> {
    Columns::<PlannedRun>::new()
        .column("cells", |run| run.cells)
        .column("games", |run| run.games_a_cell)
        .column("total_games", |run| run.total_games)
        .column("bytes", |run| run.bytes)
        .column("out", |run| run.folder.clone())
        .column("seconds", |run| run.seconds)
        .sheet(runs)
}

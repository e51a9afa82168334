//! Measuring the margins: the figures of the expert beside those of a yardstick, in variants drawn at random.
//!
//! The yardstick is best play where that is quick to find, and otherwise an expert trained from another seed.

use std::collections::HashMap;

use itertools::{Itertools, iproduct};
use strum::VariantArray;

use super::{Group, Pairing, rows, scale};
use crate::chance::{GameNumber, Seed, Stream, StreamKey};
use crate::context::Context;
use crate::engine::{Assignment, Contest, Driver, Measure, Tally};
use crate::error::{Error, Result};
use crate::games::puluc::Rule;
use crate::games::{Game, GameKind, Rules, Variant, with_game};
use crate::policy::expert::{Boards, Scope};
use crate::policy::{EvaluatorKind, Evaluators, Experts, Player};
use crate::solve::Solvable;
use crate::stats::{Difference, Estimate};
use crate::study::Figure;

const OTHER_TRAINING_SEED: Seed = Seed(2);
/// A variant with more slots than this is held against another expert.
const MAX_SOLVED_SLOTS: f64 = 5e6;
/// A variant in which a game lasts longer is passed over. No run compares one whose games do not finish.
const MAX_TURNS: u32 = 5000;
const VARIANTS_A_GROUP: usize = 8;
/// Drama is slow to judge, so it is measured on this part of the games.
const PART_WITH_DRAMA: u64 = 8;

/// Each is tried on a small board, which can be solved, and on the standard one.
const HOUSE_RULES: [&str; 11] = [
    "throw_mode=two",
    "throw_mode=summed",
    "rescue=escort",
    "lap=wrap",
    "lap=bounce",
    "arrival=exact",
    "safe=centre",
    "again=capture",
    "counting=alike",
    "throw_with=d6",
    "finish=captive",
];
const BUFFA_RULES: [&str; 5] =
    ["track=12 pieces=2", "track=12 pieces=2 max_move=off", "", "max_move=optional", "bear_off=over"];

/// The table of margins, as CSV. Only the groups whose names contain `part` are measured again. Buffa's expert is held
/// against each of `other_buffa_experts`.
pub fn measure_margins(other_buffa_experts: &[Experts], part: &str, context: &Context) -> Result<String> {
    let is_wanted = |group: &Group| group.to_string().contains(part);
    if !Group::all().any(|group| is_wanted(&group)) {
        return Err(Error::unknown("group", part, Group::all()));
    }
    let groups = Group::all().filter(is_wanted);
    let trials =
        groups.flat_map(|group| variants_of(group).into_iter().map(move |variant| (group, variant))).collect_vec();
    let unsolved = trials.iter().filter(|(group, variant)| *group != Group::Buffa && !is_solved(variant));
    let other_experts =
        [Experts::trained_from(OTHER_TRAINING_SEED, unsolved.map(|(_, variant)| variant.clone()), context)?];

    let task = context.task("Measuring the margins", trials.len() as u64);
    let mut gaps = Vec::new();
    for (group, variant) in trials {
        let yardsticks =
            if group == Group::Buffa && !is_solved(&variant) { other_buffa_experts } else { &other_experts };
        for experts in yardsticks {
            gaps.extend(with_game!(&variant, |game| gaps_in(&game, group, experts, context))?);
        }
        task.advance(1);
    }

    let columns = || iproduct!(Group::all().collect_vec(), Pairing::VARIANTS.iter().copied());
    let mut table = format!("figure,{}\n", columns().map(|(group, pairing)| format!("{group}_{pairing}")).join(","));
    let present: HashMap<&str, Vec<f64>> = rows().collect();
    for name in rows().map(|(name, _)| name).chain(gaps.iter().map(|gap| gap.name)).unique() {
        let margin_in = |(place, column): (usize, (Group, Pairing))| match present.get(name) {
            Some(row) if !is_wanted(&column.0) => row[place],
            _ => margin(gaps.iter().filter(|gap| gap.name == name && gap.column == column)),
        };
        table += &format!("{name},{:.5}\n", columns().enumerate().map(margin_in).format(","));
    }
    Ok(table)
}

/// One figure of the expert less that of the yardstick, as a share of its [`scale`].
struct Gap {
    name: &'static str,
    column: (Group, Pairing),
    share: Estimate,
}

/// Twice the typical gap once chance is taken out, or the largest gap beyond three standard errors if that is more.
fn margin<'a>(gaps: impl Iterator<Item = &'a Gap>) -> f64 {
    let sizes = gaps.map(|gap| (gap.share.value.abs(), gap.share.error)).collect_vec();
    let squares: f64 = sizes.iter().map(|(size, error)| size * size - error * error).sum();
    let typical = (squares.max(0.0) / sizes.len().max(1) as f64).sqrt();
    sizes.iter().map(|(size, error)| size - 3.0 * error).fold(2.0 * typical, f64::max)
}

fn variants_of(group: Group) -> Vec<Variant> {
    let changed = |kind: GameKind, changes: &str| {
        let changes = changes.split_whitespace().filter_map(|change| change.split_once('='));
        changes.fold(kind.defaults(), |variant, (name, value)| variant.with(name, value).expect("the option exists"))
    };
    match group {
        Group::Shipped(boards) => {
            let mut stream = StreamKey::new(Seed(1), &format!("margins;{boards}")).stream(GameNumber(1));
            // The experts of `8.1-instant` have the least to learn, and so the smallest faults.
            let rules = [Rule::Forward, Rule::Home].into_iter().cycle();
            let drawn = rules.take(VARIANTS_A_GROUP).map(|rule| draw(Scope { rule, boards }, &mut stream));
            drawn.unique().collect()
        }
        Group::HouseRules => {
            let boards = ["track=7 pieces=3 rule=8.1", "rule=8"];
            iproduct!(HOUSE_RULES, boards)
                .map(|(rule, board)| changed(GameKind::Puluc, &format!("{board} {rule}")))
                .collect()
        }
        Group::Buffa => BUFFA_RULES.map(|rules| changed(GameKind::Buffa, rules)).into(),
    }
}

/// A board of the scope. It is one that can be solved, unless the scope has none.
fn draw(scope: Scope, stream: &mut Stream) -> Variant {
    loop {
        let variant = scope.draw(stream).variant();
        if is_solved(&variant) || scope.boards == Boards::LongWithManyPieces {
            return variant;
        }
    }
}

fn is_solved(variant: &Variant) -> bool {
    with_game!(variant, |game| game.is_quicker_than(MAX_SOLVED_SLOTS))
}

fn gaps_in<G: Game>(game: &G, group: Group, other_experts: &Experts, context: &Context) -> Result<Vec<Gap>> {
    let games = match group {
        Group::Shipped(Boards::Standard) => 400_000,
        Group::Shipped(Boards::LongWithFewPieces | Boards::LongWithManyPieces) => 25_000,
        Group::Shipped(_) | Group::HouseRules => 50_000,
        Group::Buffa => 5000,
    };
    let yardstick = if is_solved(&game.variant()) { EvaluatorKind::Solver } else { EvaluatorKind::Expert };
    let mut own =
        Measurer { game, evaluators: Evaluators::new(context), judge: EvaluatorKind::Expert, seed: Seed(1), context };
    let evaluators = Evaluators::with_experts(other_experts.clone(), context);
    let mut other = Measurer { game, evaluators, judge: yardstick, seed: Seed(2), context };

    let measures = Measure::with_drama(game.variant().kind()).filter(|measure| measure.by.is_empty());
    let figures = Figure::all().chain(measures.map(Figure::of_measure)).unique_by(|figure| figure.name).collect_vec();
    let mut gaps = Vec::new();
    for &pairing in Pairing::VARIANTS {
        let (Some(own), Some(other)) = (own.tally(pairing, games)?, other.tally(pairing, games)?) else { continue };
        for figure in &figures {
            let (Some(own), Some(other)) = (figure.in_tally(&own), figure.in_tally(&other)) else { continue };
            let size = scale(figure.unit, own.value.midpoint(other.value));
            let share = Difference::between(other, own).estimate.times(1.0 / size);
            if share.value.is_finite() && share.error > 0.0 {
                gaps.push(Gap { name: figure.name, column: (group, pairing), share });
            }
        }
    }
    Ok(gaps)
}

/// The expert or its yardstick, which both plays and judges.
struct Measurer<'a, G: Game> {
    game: &'a G,
    evaluators: Evaluators<'a, G>,
    judge: EvaluatorKind,
    seed: Seed,
    context: &'a Context,
}

impl<G: Game> Measurer<'_, G> {
    /// With every measure, unless some game goes unfinished.
    fn tally(&mut self, pairing: Pairing, games: u64) -> Result<Option<Tally>> {
        let judged = self.play(pairing, games / PART_WITH_DRAMA, true)?;
        if judged.unfinished() > 0 {
            return Ok(None);
        }
        let mut tally = self.play(pairing, games, false)?;
        tally.detail += &judged.detail;
        Ok(Some(tally))
    }

    fn play(&mut self, pairing: Pairing, games: u64, has_drama: bool) -> Result<Tally> {
        let name = self.judge.policy();
        let opponent = if pairing == Pairing::Equal { name } else { "random" };
        let [first, second] = [name, opponent].map(|name| Player::named(self.game, name, &mut self.evaluators));
        let mut contest = Contest::between(self.game, [first?, second?], self.seed);
        contest.max_turns = MAX_TURNS;
        contest.extras.detail = !has_drama;
        contest.drama = has_drama.then(|| self.evaluators.get(self.game, self.judge)).transpose()?;
        Driver::new(self.context, games).tally(Assignment::new(contest, 0..games))
    }
}

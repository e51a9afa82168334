//! Training the networks of Puluc that come with the program.

use std::cmp::Reverse;
use std::ops::RangeInclusive;

use itertools::{Either, Itertools, iproduct};
use strum::VariantArray;

use super::file::{self, StoredExpert};
use super::general::{Boards, MAX_FEW_PIECES, MAX_MEDIUM_TRACK, MAX_TINY_TRACK, Scope, fold_into};
use super::inputs::puluc::general::{INPUTS, Parts, parts_of_inputs};
use super::inputs::puluc::{MAX_SHORT_TRACK, PulucEncoder};
use super::learnable::{Encoder, Learnable, TrainingPlan};
use super::learner::Learner;
use super::network::Network;
use super::puluc::{network_of, stored};
use super::self_play::SelfPlay;
use super::shipped;
use super::store::{Experts, expert_key, train_each};
use super::training::{EDITION, TRAINING_SEED, Trainer};
use super::weighing::Weigher;
use crate::chance::{Seed, Stream};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::games::puluc::{MaxMove, Puluc, PulucOptions, Rule};
use crate::games::{GameKind, Pieces, Rules, Track, Variant};
use crate::order::Order;
use crate::solve::{Solution, solve_with};

const BANNERLORD: &str = "bannerlord";

/// Trains the general networks whose names contain `part`, or else the preset's of that name. A preset's network starts
/// from a shipped one, so the two kinds are never made together. Each comes as the name and the content of its file.
pub fn train_shipped(part: &str, context: &Context) -> Result<Vec<(String, Vec<u8>)>> {
    let file = |name: &str, network: &StoredExpert| (format!("{name}.bin"), file::encode(&[network]));
    if part == BANNERLORD {
        return Ok(vec![file(part, &train_bannerlord(context)?)]);
    }
    let scopes = Scope::all().filter(|scope| scope.key().contains(part)).collect_vec();
    if scopes.is_empty() {
        return Err(Error::unknown("network", part, Scope::all().map(Scope::key)).or_one_of([BANNERLORD]));
    }
    Ok(train_general(TRAINING_SEED, scopes, context)?.iter().map(|network| file(&network.variant, network)).collect())
}

fn train_bannerlord(context: &Context) -> Result<StoredExpert> {
    let plan = TrainingPlan { examples: 30_000_000, learning_rate: 0.06, lambda: 0.5, rivals: 2 };
    let task = context.task("Training for Bannerlord's rules", plan.examples);
    let trainer = Trainer { seed: TRAINING_SEED, cancel: context.cancellation(), advance: &|done| task.advance(done) };
    let game = Puluc::with_options(PulucOptions::bannerlord());
    let start = network_of(&shipped::puluc(Scope::nearest(&game)), &game);
    Ok(stored(game.expert_key(), &trainer.train(&game, plan, start)?))
}

/// Trains general networks side by side, each on one thread.
fn train_general(seed: Seed, scopes: Vec<Scope>, context: &Context) -> Result<Vec<StoredExpert>> {
    let scopes = scopes.in_order_of(|scope| Reverse(scope.plan().examples));
    let task = context.task("Training general networks", scopes.iter().map(|scope| scope.plan().examples).sum());
    // A solve within a training would wait for threads that are busy with other trainings.
    let taught: Vec<_> =
        scopes.iter().map(|scope| scope.teacher(context).map(|teacher| (scope, teacher))).try_collect()?;
    context.map_on_threads(&taught, |(scope, teacher)| {
        let trainer = Trainer { seed, cancel: context.cancellation(), advance: &|done| task.advance(done) };
        Ok(stored(scope.key(), &scope.train(scope.plan(), trainer, teacher.as_ref())?))
    })
}

impl Experts {
    /// The experts that some variants would have if training, that of the shipped networks included, had another seed.
    pub fn trained_from(seed: Seed, variants: impl Iterator<Item = Variant>, context: &Context) -> Result<Self> {
        let (scopes, others): (Vec<Scope>, Vec<Variant>) =
            variants.partition_map(|variant| scope_of(&variant).map_or(Either::Right(variant), Either::Left));
        let mut trained = train_general(seed, scopes.into_iter().unique_by(|scope| scope.key()).collect(), context)?;
        trained.extend(train_each(seed, others.into_iter().unique_by(expert_key).collect(), context, |_, _| ())?);
        let mut experts = Self::default();
        trained.into_iter().for_each(|expert| experts.insert(expert));
        Ok(experts)
    }
}

/// The scope of the general network that plays a variant of Puluc without any training, if one does.
pub fn scope_of(variant: &Variant) -> Option<Scope> {
    (variant.kind() == GameKind::Puluc).then(|| Scope::of(&variant.game())).flatten()
}

/// Ranges of numbers, each with the share of the draws that fall in it.
type Shares = &'static [(RangeInclusive<u8>, usize)];

impl Scope {
    pub fn all() -> impl Iterator<Item = Self> {
        iproduct!(Rule::VARIANTS, Boards::VARIANTS).map(|(&rule, &boards)| Self { rule, boards })
    }

    pub fn plan(self) -> TrainingPlan {
        // Captors who walk home make for the hardest game, and scoring at once for the easiest.
        let [forward, home, instant] = match self.boards {
            Boards::Standard => [15, 30, 8],
            Boards::Tiny => [4, 6, 2],
            Boards::Short | Boards::MediumWithFewPieces | Boards::LongWithFewPieces => [12, 30, 6],
            Boards::LongWithManyPieces => [30, 30, 10],
        };
        let millions = match self.rule {
            Rule::Forward => forward,
            Rule::Home => home,
            Rule::Instant => instant,
        };
        let plan = TrainingPlan::usual(millions * 1_000_000);
        match self.boards {
            Boards::Standard => TrainingPlan { learning_rate: 0.06, lambda: 0.0, rivals: 4, ..plan },
            Boards::LongWithManyPieces => TrainingPlan { learning_rate: 0.3, ..plan },
            _ => TrainingPlan { learning_rate: 0.04, rivals: 2, ..plan },
        }
    }

    /// A board at random, the usual ones most often.
    pub fn draw(self, stream: &mut Stream) -> Puluc {
        const ANY_PIECES: Shares = &[(2..=4, 25), (5..=7, 55), (8..=15, 20)];
        let (tracks, pieces): (Shares, Shares) = match self.boards {
            Boards::Standard => return self.standard_game(),
            Boards::Tiny => (&[(1..=4, 60), (5..=MAX_TINY_TRACK, 40)], ANY_PIECES),
            Boards::Short => (&[(6..=8, 70), (9..=MAX_SHORT_TRACK, 30)], ANY_PIECES),
            Boards::MediumWithFewPieces => (&[(10..=MAX_MEDIUM_TRACK, 100)], &[(2..=3, 45), (4..=MAX_FEW_PIECES, 55)]),
            Boards::LongWithFewPieces => (&[(15..=25, 70), (26..=50, 30)], &[(2..=3, 60), (4..=MAX_FEW_PIECES, 40)]),
            Boards::LongWithManyPieces => {
                (&[(10..=14, 30), (15..=25, 50), (26..=50, 20)], &[(5..=7, 75), (8..=15, 25)])
            }
        };
        Puluc::with_options(PulucOptions {
            track: Track(draw_number(tracks, stream)),
            pieces: Pieces(draw_number(pieces, stream)),
            max_move: MaxMove::VARIANTS[stream.pick(MaxMove::VARIANTS.len())],
            ..self.standard_game().options
        })
    }

    fn standard_game(self) -> Puluc {
        Puluc::with_options(PulucOptions { rule: self.rule, ..PulucOptions::default() })
    }

    /// The solution that teaches its network, if one does.
    pub fn teacher(self, context: &Context) -> Result<Option<Solution<Puluc>>> {
        (self.boards == Boards::Standard).then(|| solve_with(&self.standard_game(), context)).transpose()
    }

    /// Trains its network, on a new board in each round.
    pub fn train(self, plan: TrainingPlan, trainer: Trainer<'_>, teacher: Option<&Solution<Puluc>>) -> Result<Network> {
        let mut stream = trainer.stream(&self.key());
        let mut learner = Learner::new(INPUTS, PulucEncoder::STAGES, &mut stream);
        // On large boards some parts are in every example and others in very few, so no one rate suits them all.
        learner.evens_rates = self.boards == Boards::LongWithManyPieces;
        // These two keep what other boards left in them, for inputs that the board in hand never has.
        let mut network = Network::blank(PulucEncoder::INPUTS, PulucEncoder::STAGES);
        let mut parts_by_input = vec![Parts::new(); PulucEncoder::INPUTS];
        trainer.follow_plan(learner, plan, &mut stream, |general, stream| {
            let game = self.draw(stream);
            let inputs = parts_of_inputs(&game);
            fold_into(&mut network, general, &inputs);
            for (input, parts) in inputs {
                parts_by_input[usize::from(input.0)] = parts;
            }
            let weigher = &Weigher::of_puluc(&game, EDITION);
            let round = SelfPlay { weigher, network: &network, plan, teacher, stream };
            round.round().in_parts(|input| &parts_by_input[usize::from(input.0)])
        })
    }
}

fn draw_number(shares: Shares, stream: &mut Stream) -> u8 {
    let mut ranges = shares.iter().flat_map(|(range, share)| std::iter::repeat_n(range, *share));
    let range = ranges.nth(stream.pick(100)).expect("the shares add up to 100");
    range.start() + stream.pick(range.len()) as u8
}

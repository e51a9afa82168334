//! General networks, each of which serves a range of Puluc's boards under one scoring rule.

#[cfg(feature = "cli")]
use std::ops::RangeInclusive;

#[cfg(feature = "cli")]
use itertools::iproduct;
use strum::{EnumMessage, VariantArray};

#[cfg(feature = "cli")]
use super::inputs::puluc::general::INPUTS;
use super::inputs::puluc::general::{Parts, parts_of_inputs};
use super::inputs::puluc::{MAX_SHORT_TRACK, PulucEncoder};
#[cfg(feature = "cli")]
use super::learnable::TrainingPlan;
use super::learnable::{Encoder, Input};
#[cfg(feature = "cli")]
use super::learner::Learner;
use super::network::Network;
#[cfg(feature = "cli")]
use super::self_play::SelfPlay;
#[cfg(feature = "cli")]
use super::training::{EDITION, Trainer};
#[cfg(feature = "cli")]
use super::weighing::Weigher;
#[cfg(feature = "cli")]
use crate::chance::Stream;
#[cfg(feature = "cli")]
use crate::context::Context;
#[cfg(feature = "cli")]
use crate::error::Result;
#[cfg(feature = "cli")]
use crate::games::puluc::MaxMove;
use crate::games::puluc::{Puluc, PulucOptions, Rule};
#[cfg(feature = "cli")]
use crate::games::{Pieces, Rules, Track};
#[cfg(feature = "cli")]
use crate::solve::{Solution, solve_with};

/// On a track up to this long, one throw can cross it.
const MAX_TINY_TRACK: u8 = 5;
const MAX_MEDIUM_TRACK: u8 = 14;
const MAX_FEW_PIECES: u8 = 4;

/// Boards that are played much alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Boards {
    /// That of the standard game, without the maximum-move rule. Its networks are taught by the solver.
    Standard,
    Tiny,
    Short,
    MediumWithFewPieces,
    LongWithFewPieces,
    LongWithManyPieces,
}

/// The variants that one general network serves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scope {
    pub rule: Rule,
    pub boards: Boards,
}

/// Ranges of numbers, each with the share of the draws that fall in it.
#[cfg(feature = "cli")]
type Shares = &'static [(RangeInclusive<u8>, usize)];

impl Scope {
    #[cfg(feature = "cli")]
    pub fn all() -> impl Iterator<Item = Self> {
        iproduct!(Rule::VARIANTS, Boards::VARIANTS).map(|(&rule, &boards)| Self { rule, boards })
    }

    /// The one with the game's rule and board, whatever its other options.
    pub fn nearest(game: &Puluc) -> Self {
        let PulucOptions { track, pieces, rule, max_move, .. } = game.options;
        let standard = PulucOptions::default();
        let boards = if (track, pieces, max_move) == (standard.track, standard.pieces, standard.max_move) {
            Boards::Standard
        } else if track.0 <= MAX_TINY_TRACK {
            Boards::Tiny
        } else if track.0 <= MAX_SHORT_TRACK {
            Boards::Short
        } else if pieces.0 > MAX_FEW_PIECES {
            Boards::LongWithManyPieces
        } else if track.0 <= MAX_MEDIUM_TRACK {
            Boards::MediumWithFewPieces
        } else {
            Boards::LongWithFewPieces
        };
        Self { rule, boards }
    }

    /// The one that has the game, if it has no option but its board and rule, and any handicap or start.
    pub fn of(game: &Puluc) -> Option<Self> {
        let PulucOptions { track, pieces, rule, max_move, handicap, start, .. } = game.options;
        let plain = PulucOptions { track, pieces, rule, max_move, handicap, start, ..PulucOptions::default() };
        (game.options == plain).then(|| Self::nearest(game))
    }

    /// What its network is stored under, such as `8.1-home_short`.
    pub fn key(self) -> String {
        format!("{}_{}", self.rule.get_serializations()[0], self.boards)
    }

    #[cfg(feature = "cli")]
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
    #[cfg(feature = "cli")]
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

    #[cfg(feature = "cli")]
    fn standard_game(self) -> Puluc {
        Puluc::with_options(PulucOptions { rule: self.rule, ..PulucOptions::default() })
    }

    /// The solution that teaches its network, if one does.
    #[cfg(feature = "cli")]
    pub fn teacher(self, context: &Context) -> Result<Option<Solution<Puluc>>> {
        (self.boards == Boards::Standard).then(|| solve_with(&self.standard_game(), context)).transpose()
    }

    /// Trains its network, on a new board in each round.
    #[cfg(feature = "cli")]
    pub fn train(self, plan: TrainingPlan, trainer: Trainer<'_>, teacher: Option<&Solution<Puluc>>) -> Result<Network> {
        let mut stream = trainer.stream(&self.key());
        // On large boards some parts are in every example and others in very few, so no one rate suits them all.
        let evens_rates = self.boards == Boards::LongWithManyPieces;
        let learner = Learner::new(INPUTS, PulucEncoder::STAGES, &mut stream).evening_rates(evens_rates);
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
            let weigher = &Weigher::new(&game, EDITION);
            let round = SelfPlay { weigher, network: &network, plan, teacher, stream, cancel: trainer.cancel };
            round.round().in_parts(|input| &parts_by_input[usize::from(input.0)])
        })
    }
}

#[cfg(feature = "cli")]
fn draw_number(shares: Shares, stream: &mut Stream) -> u8 {
    let mut ranges = shares.iter().flat_map(|(range, share)| std::iter::repeat_n(range, *share));
    let range = ranges.nth(stream.pick(100)).expect("the shares add up to 100");
    range.start() + stream.pick(range.len()) as u8
}

/// The network of one board.
pub fn fold(general: &Network, game: &Puluc) -> Network {
    let mut network = Network::blank(PulucEncoder::INPUTS, PulucEncoder::STAGES);
    fold_into(&mut network, general, &parts_of_inputs(game));
    network
}

fn fold_into(network: &mut Network, general: &Network, inputs: &[(Input, Parts)]) {
    network.outputs.clone_from(&general.outputs);
    for (input, parts) in inputs {
        network.inputs[usize::from(input.0)] = general.sum_of(parts);
    }
}

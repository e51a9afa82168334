//! General networks, each of which serves a range of Puluc's boards under one scoring rule.

use strum::{EnumMessage, VariantArray};

use super::inputs::puluc::general::{Parts, parts_of_inputs};
use super::inputs::puluc::{MAX_SHORT_TRACK, PulucEncoder};
use super::learnable::{Encoder, Input};
use super::network::Network;
use crate::games::puluc::{Puluc, PulucOptions, Rule};

/// On a track up to this long, one throw can cross it.
pub const MAX_TINY_TRACK: u8 = 5;
pub const MAX_MEDIUM_TRACK: u8 = 14;
pub const MAX_FEW_PIECES: u8 = 4;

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

impl Scope {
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
}

/// The network of one board.
pub fn fold(general: &Network, game: &Puluc) -> Network {
    let mut network = Network::blank(PulucEncoder::INPUTS, PulucEncoder::STAGES);
    fold_into(&mut network, general, &parts_of_inputs(game));
    network
}

pub fn fold_into(network: &mut Network, general: &Network, inputs: &[(Input, Parts)]) {
    network.outputs.clone_from(&general.outputs);
    for (input, parts) in inputs {
        network.inputs[usize::from(input.0)] = general.sum_of(parts).hidden();
    }
}

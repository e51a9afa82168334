//! The preference words of Puluc.

use arrayvec::ArrayVec;

use super::{Puluc, Rule};
use crate::games::{self, Distance, Moves, Prefer, Rules, Space, Spaces, State, WordSpec};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Word {
    Score,
    Capture,
    Rescue,
    Carrier,
    Enter,
    TwoAway,
    Exposed,
    Flee,
    Front,
    Back,
    Safest,
}

impl games::Word for Word {
    const ALL: &'static [WordSpec<Self>] = &[
        WordSpec::yes_no(Self::Score, "score", "score prisoners", "put off scoring"),
        WordSpec::yes_no(Self::Capture, "capture", "capture", "avoid capturing"),
        WordSpec::yes_no(Self::Rescue, "rescue", "rescue your own pieces", "avoid rescuing"),
        WordSpec::yes_no(Self::Carrier, "carrier", "move a laden stack", "move a free piece"),
        WordSpec::yes_no(Self::Enter, "enter", "bring in a new piece", "move a piece already on the track"),
        WordSpec::yes_no(
            Self::TwoAway,
            "two-away",
            "stop two spaces from an enemy",
            "avoid stopping two spaces from an enemy",
        ),
        WordSpec::yes_no(Self::Exposed, "exposed", "stop within the enemy's reach", "stop out of the enemy's reach"),
        WordSpec::yes_no(Self::Flee, "flee", "move a piece that is in danger", "move a piece that is not in danger"),
        WordSpec::ranking(Self::Front, "front", "move the piece furthest ahead"),
        WordSpec::ranking(Self::Back, "back", "move the piece furthest back"),
        WordSpec::ranking(Self::Safest, "safest", "stop where you are least likely to be hit"),
    ];
    const NAMED: &'static [(&'static str, &'static str)] =
        &[("runner", "front"), ("hunter", "capture+score"), ("careful", "capture+score+safest")];
    const FINISHER: &'static str = "score+carrier";
}

/// Odds this close are equal.
const SAME_ODDS: f64 = 1e-9;

impl Prefer for Puluc {
    type Word = Word;

    #[inline(always)]
    fn prefer(&self, state: &State<Self>, word: Word, moves: &Moves) -> Moves {
        // In Puluc all the moves of one throw have the same distance.
        moves.keeping(word.preferred_starts(self, state, moves.origins(), moves.distances[0]))
    }
}

impl Word {
    /// The starts that this word prefers, among those of the moves of `distance`.
    ///
    /// The enemy's reach is read from the position before the move. A move changes the enemy only
    /// by taking the stack that it lands on, and that stack never reached its own space.
    #[inline(always)]
    fn preferred_starts(self, game: &Puluc, state: &State<Puluc>, starts: Spaces, distance: Distance) -> Spaces {
        let (own, enemy, board) = (state.own(), state.enemy(), game.board());
        let capturing = |stacks: Spaces| game.landing_on(own, board.mirrored(stacks), distance);
        let scoring_at_once =
            || if game.options.rule == Rule::Instant { capturing(enemy.stacks) } else { Spaces::NONE };
        // Where a move leaves its piece, in the enemy's numbers.
        let end = |from: Space| {
            let space = board.opposite(game.landing(own, from, distance)?);
            (game.options.rule != Rule::Instant || !enemy.stacks.contains(space)).then_some(space)
        };
        let ending_on = |spaces: Spaces| starts.such_that(|from| end(from).is_some_and(|space| spaces.contains(space)));
        let reaches = || game.throws.iter().map(|&(throw, odds)| (game.reach(enemy, Distance(throw.total())), odds));
        let in_reach = || reaches().fold(Spaces::NONE, |all, (spaces, _)| all | spaces);
        match self {
            Self::Score => (starts & own.laden).such_that(|from| end(from).is_none()) | scoring_at_once(),
            Self::Capture => capturing(enemy.stacks),
            Self::Rescue => capturing(enemy.laden),
            Self::Carrier => own.laden,
            Self::Enter => Spaces::HOME,
            Self::TwoAway => ending_on(game.reach(enemy, Distance(2))),
            Self::Exposed => ending_on(in_reach()),
            Self::Flee => board.mirrored(in_reach()),
            Self::Front => starts.highest(),
            Self::Back => starts.lowest(),
            Self::Safest => {
                let reaches: ArrayVec<(Spaces, f64), 17> = reaches().collect();
                let risk = |space| reaches.iter().map(|(spaces, odds)| odds * f64::from(spaces.contains(space))).sum();
                let risks: ArrayVec<(Space, f64), 15> =
                    starts.map(|from| (from, end(from).map_or(0.0, risk))).collect();
                let least = risks.iter().fold(f64::INFINITY, |least, (_, risk)| risk.min(least));
                risks
                    .iter()
                    .fold(Spaces::NONE, |kept, &(from, risk)| kept | Spaces::only(from).when(risk <= least + SAME_ODDS))
            }
        }
    }
}

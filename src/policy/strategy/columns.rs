//! What a strategy is shown: the legal moves of many games, as columns with an entry a move.

use crate::games::{Effect, Game, Move, Pile, Seat, Space, State};

/// Something that is known of every move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Column {
    /// The place of the move's game among those that are shown.
    Game,
    /// Where it starts.
    Start,
    /// Where it ends, or 0 if that is not on the track.
    Landing,
    /// How far it goes.
    Distance,
    /// Whether it lands on the enemy.
    Captures,
    /// The own pieces that it frees.
    Rescues,
    /// The prisoners that it scores, or the pieces that it bears off.
    Scores,
    /// The prisoners that it starts with.
    Carries,
    /// The spaces from its end to the nearest enemy ahead. Without one, it is one more than the track has.
    Gap,
    /// The odds that the enemy can land on the moved piece.
    Risk,
}

/// When a board is looked at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Moment {
    /// Before the move.
    Before,
    /// After the move.
    After,
}

/// One of the players, as the mover would say.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Whose {
    /// The mover.
    Own,
    /// The other player.
    Enemy,
}

/// Something that is known of one player's pieces. Spaces have the mover's numbers, and both ends count as spaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Feature {
    /// By space, the pieces that can move.
    Pieces,
    /// By space, the enemy pieces under them.
    Prisoners,
    /// By space, the rescued pieces that travel with them.
    Escorted,
    /// By space, 1 for a piece that has turned round at the far end.
    Turned,
    /// The pieces on the track that can move.
    Out,
    /// All the prisoners that the player holds.
    Held,
    /// The prisoners scored, or the pieces borne off.
    Score,
}

/// The entries of a column.
#[derive(Clone, Debug, PartialEq)]
pub enum Entries {
    /// Counts and spaces.
    Whole(Vec<i64>),
    /// Odds.
    Real(Vec<f64>),
    /// Yes or no.
    Flags(Vec<bool>),
}

/// The legal moves of many games. Those of one game follow each other. A column is worked out when it is asked for.
pub trait Candidates: Send + Sync {
    /// How many moves there are.
    fn count(&self) -> usize;

    /// One entry a move.
    fn column(&self, column: Column) -> Entries;

    /// One entry a move, or for a feature by space, one a move and space.
    fn board(&self, moment: Moment, whose: Whose, feature: Feature) -> Vec<i64>;
}

struct Candidate {
    /// The place of its state.
    game: u32,
    chosen: Move,
    effect: Effect,
}

/// The candidates of some states of one game.
pub struct Choices<G: Game> {
    game: G,
    pub states: Vec<State<G>>,
    candidates: Vec<Candidate>,
}

impl<G: Game> Choices<G> {
    pub fn new(game: &G, states: Vec<State<G>>) -> Self {
        let mut candidates = Vec::with_capacity(3 * states.len());
        for (state, place) in states.iter().zip(0..) {
            for chosen in state.moves().iter() {
                candidates.push(Candidate { game: place, chosen, effect: game.effect(state, chosen) });
            }
        }
        Self { game: game.clone(), states, candidates }
    }

    fn before(&self, candidate: &Candidate) -> &State<G> {
        &self.states[candidate.game as usize]
    }

    fn after(&self, candidate: &Candidate) -> State<G> {
        let mut state = *self.before(candidate);
        self.game.play(&mut state, candidate.chosen);
        state
    }

    fn carried(&self, candidate: &Candidate) -> u8 {
        let state = self.before(candidate);
        let (start, _) = candidate.chosen.numbers();
        state.piles(state.seat()).find(|pile| pile.space.0 == start).map_or(0, |pile| pile.prisoners)
    }

    fn gap(&self, candidate: &Candidate) -> u8 {
        let board = self.game.board();
        let nearest = candidate.effect.lands_on.and_then(|landing| {
            let end = board.opposite(landing);
            let after = self.after(candidate);
            let ahead = after.piles(self.before(candidate).seat().other()).take_while(|pile| pile.space < end);
            ahead.last().map(|pile| end.0 - pile.space.0)
        });
        nearest.unwrap_or(board.track + 1)
    }

    fn whole<N: Into<i64>>(&self, of: impl Fn(&Candidate) -> N) -> Entries {
        Entries::Whole(self.candidates.iter().map(|candidate| of(candidate).into()).collect())
    }
}

impl<G: Game> Candidates for Choices<G> {
    fn count(&self) -> usize {
        self.candidates.len()
    }

    fn column(&self, column: Column) -> Entries {
        match column {
            Column::Game => self.whole(|each| each.game),
            Column::Start => self.whole(|each| each.chosen.numbers().0),
            Column::Landing => self.whole(|each| each.effect.lands_on.unwrap_or(Space::HOME).0),
            Column::Distance => self.whole(|each| each.chosen.numbers().1),
            Column::Captures => Entries::Flags(self.candidates.iter().map(|each| each.effect.captures).collect()),
            Column::Rescues => self.whole(|each| each.effect.rescues),
            Column::Scores => self.whole(|each| each.effect.scores),
            Column::Carries => self.whole(|each| self.carried(each)),
            Column::Gap => self.whole(|each| self.gap(each)),
            Column::Risk => Entries::Real(self.game.risks_of(&self.states)),
        }
    }

    fn board(&self, moment: Moment, whose: Whose, feature: Feature) -> Vec<i64> {
        let mut entries = Vec::new();
        for candidate in &self.candidates {
            let before = self.before(candidate);
            let state = if moment == Moment::After { &self.after(candidate) } else { before };
            feature.write(&self.game, state, before.seat(), whose, &mut entries);
        }
        entries
    }
}

impl Feature {
    /// Adds its entries for one state, as `mover` sees that.
    pub(crate) fn write<G: Game>(self, game: &G, state: &State<G>, mover: Seat, whose: Whose, entries: &mut Vec<i64>) {
        let board = game.board();
        let seat = if whose == Whose::Own { mover } else { mover.other() };
        let in_all = |of: fn(&Pile) -> u8| state.piles(seat).map(|pile| i64::from(of(&pile))).sum();
        let of_pile: fn(&Pile) -> u8 = match self {
            Self::Out => return entries.push(in_all(|pile| if pile.space == Space::HOME { 0 } else { pile.count })),
            Self::Held => return entries.push(in_all(|pile| pile.prisoners)),
            Self::Score => return entries.push(game.score(state, seat).into()),
            Self::Pieces => |pile| pile.count,
            Self::Prisoners => |pile| pile.prisoners,
            Self::Escorted => |pile| pile.escorted,
            Self::Turned => |pile| pile.turned.into(),
        };
        let row = entries.len();
        entries.resize(row + usize::from(board.track) + 2, 0);
        for pile in state.piles(seat) {
            let space = if whose == Whose::Own { pile.space } else { board.opposite(pile.space) };
            entries[row + usize::from(space.0)] = of_pile(&pile).into();
        }
    }
}

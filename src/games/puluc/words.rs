//! The preference words of Puluc.

use arrayvec::ArrayVec;

use super::side::Side;
use super::{Puluc, Rule};
use crate::chance::MAX_SIDES;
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
        WordSpec::yes_no(Self::Carrier, "carrier", "move a stack with prisoners", "move a piece without prisoners"),
        WordSpec::yes_no(Self::Enter, "enter", "bring in a new piece", "move a piece already on the track"),
        WordSpec::yes_no(
            Self::TwoAway,
            "two-away",
            "stop two spaces from an enemy",
            "avoid stopping two spaces from an enemy",
        ),
        WordSpec::yes_no(Self::Exposed, "exposed", "stop within the enemy's reach", "stop out of the enemy's reach"),
        WordSpec::yes_no(Self::Flee, "flee", "move a piece that is in danger", "move a piece that is not in danger"),
        WordSpec::ranking(Self::Front, "front", "move the piece nearest the enemy city"),
        WordSpec::ranking(Self::Back, "back", "move the piece nearest your own city"),
        WordSpec::ranking(Self::Safest, "safest", "stop where you are least likely to be captured"),
    ];
    const NAMED: &'static [(&'static str, &'static str)] =
        &[("runner", "front"), ("hunter", "capture+score"), ("careful", "capture+score+safest")];
    const FINISHER: &'static str = "score+carrier";
}

/// Odds this close are equal.
pub const SAME_ODDS: f64 = 1e-9;
/// The most throws that any rules have: the sums of two throws of the largest die.
pub const MAX_THROWS: usize = 2 * MAX_SIDES as usize - 1;
/// The most spaces that a side can move from: one for each piece.
pub const MAX_STARTS: usize = 15;

impl Prefer for Puluc {
    type Word = Word;

    #[inline(always)]
    fn prefer(&self, state: &State<Self>, word: Word, moves: &Moves) -> Moves {
        moves.keeping(self.choice(state, moves).preferred_by(word))
    }
}

impl Puluc {
    #[inline(always)]
    fn choice<'a>(&'a self, state: &'a State<Self>, moves: &Moves) -> Choice<'a> {
        // In Puluc all the moves of one throw have the same distance.
        let distance = moves.distances[0];
        Choice { game: self, own: state.own(), enemy: state.enemy(), starts: moves.origins(), distance }
    }

    /// The odds that `safest` compares, for each legal move in its order.
    #[inline(always)]
    pub(crate) fn risks(&self, state: &State<Self>) -> ArrayVec<f64, MAX_STARTS> {
        self.choice(state, &state.moves).risks()
    }
}

/// The moves among which a player is choosing. Each is known by the space on which it starts.
#[derive(Clone, Copy)]
struct Choice<'a> {
    game: &'a Puluc,
    own: &'a Side,
    enemy: &'a Side,
    starts: Spaces,
    distance: Distance,
}

/// The spaces that the enemy reaches with one throw, in its own numbers, and the odds of that throw.
struct Threat {
    spaces: Spaces,
    odds: f64,
}

impl Choice<'_> {
    /// The starts that a word prefers. They may include spaces from which none of the moves starts.
    #[inline(always)]
    fn preferred_by(self, word: Word) -> Spaces {
        match word {
            Word::Score => self.scoring(),
            Word::Capture => self.capturing(self.enemy.stacks),
            Word::Rescue => self.capturing(self.enemy.laden),
            Word::Carrier => self.own.laden,
            Word::Enter => Spaces::HOME,
            Word::TwoAway => self.ending_on(self.reach_after_move(Distance(2))),
            Word::Exposed => self.ending_on(self.by_some_throw(|throw| self.reach_after_move(throw))),
            Word::Flee => self.game.board().mirrored(self.by_some_throw(|throw| self.game.reach(self.enemy, throw))),
            Word::Front => self.starts.highest(),
            Word::Back => self.starts.lowest(),
            Word::Safest => self.safest(),
        }
    }

    /// Where a move leaves its piece, in the enemy's numbers, unless that is off the track.
    #[inline(always)]
    fn end_of(self, from: Space) -> Option<Space> {
        let landing = self.game.landing(self.own, from, self.distance)?;
        let end = self.game.board().opposite(landing);
        let scores_at_once = self.game.options.rule == Rule::Instant && self.enemy.stacks.contains(end);
        if scores_at_once { None } else { Some(end) }
    }

    /// The starts of the moves that end on one of `spaces`, which are in the enemy's numbers.
    #[inline(always)]
    fn ending_on(self, spaces: Spaces) -> Spaces {
        self.starts.such_that(|from| self.end_of(from).is_some_and(|end| spaces.contains(end)))
    }

    /// The starts of the moves that land on one of the enemy's `stacks`.
    #[inline(always)]
    fn capturing(self, stacks: Spaces) -> Spaces {
        self.game.landing_on(self.own, self.game.board().mirrored(stacks), self.distance)
    }

    /// The starts of the moves that score prisoners.
    #[inline(always)]
    fn scoring(self) -> Spaces {
        let laden = self.starts & self.own.laden;
        let mut scoring = laden.such_that(|from| self.end_of(from).is_none());
        if self.game.options.rule == Rule::Instant {
            scoring |= self.capturing(self.enemy.stacks);
        }
        scoring
    }

    /// The spaces, in the enemy's numbers, that it reaches with `distance` once a move has ended on them.
    ///
    /// A move changes the enemy only by taking the stack that it lands on, and that stack never reached its own space.
    /// But an enemy who was at the limit of stacks may then enter again.
    #[inline(always)]
    fn reach_after_move(self, distance: Distance) -> Spaces {
        let mut reached = self.game.reach(self.enemy, distance);
        if self.game.is_at_limit(self.enemy)
            && self.enemy.city > 0
            && let Some(entry) = self.game.free_landing(Space::HOME, distance)
        {
            reached |= Spaces::only(entry) & self.enemy.stacks & !self.game.safe;
        }
        reached
    }

    /// The spaces that `reach` gives for any of the possible throws.
    #[inline(always)]
    fn by_some_throw(self, reach: impl Fn(Distance) -> Spaces) -> Spaces {
        let mut reached = Spaces::NONE;
        for &(throw, _) in &self.game.throws {
            reached |= reach(Distance(throw.total()));
        }
        reached
    }

    /// For each move in its order, the odds that the enemy reaches the space on which it ends.
    #[inline(always)]
    fn risks(self) -> ArrayVec<f64, MAX_STARTS> {
        let mut threats = ArrayVec::<Threat, MAX_THROWS>::new();
        for &(throw, odds) in &self.game.throws {
            threats.push(Threat { spaces: self.reach_after_move(Distance(throw.total())), odds });
        }
        let mut risks = ArrayVec::new();
        for from in self.starts {
            risks.push(self.end_of(from).map_or(0.0, |end| risk_on(end, &threats)));
        }
        risks
    }

    /// The starts of the moves that end where the enemy is least likely to land.
    #[inline(always)]
    fn safest(self) -> Spaces {
        let risks = self.risks();
        let least_risk = risks.iter().fold(f64::INFINITY, |least, risk| risk.min(least));
        let mut safest = Spaces::NONE;
        for (&risk, from) in risks.iter().zip(self.starts) {
            safest |= Spaces::only(from).when(risk <= least_risk + SAME_ODDS);
        }
        safest
    }
}

/// The summed odds of the throws with which the enemy reaches a space.
#[inline(always)]
fn risk_on(space: Space, threats: &[Threat]) -> f64 {
    // Multiplying by 0 or 1 spares a branch.
    threats.iter().map(|threat| threat.odds * f64::from(threat.spaces.contains(space))).sum()
}

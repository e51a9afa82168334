//! Choosing a play: the scout picks some, and the judge weighs those.

use multiversion::multiversion;

use super::judge::{Judge, Outlook};
use super::reader::{Reader, STAGES};
use super::scout::{self, Scene, Scored, ScoredPlays};
use crate::games::buffa::Buffa;
use crate::games::{PackedPlay, Phase, Seat, State};
use crate::policy::evaluator::Extremes;
use crate::policy::expert::file::StoredExpert;
use crate::policy::expert::learnable::{Edition, Learnable};
use crate::policy::expert::network::Network;
use crate::policy::expert::weighing::{BestPlay, Opinion, Visit, Weighing};

/// The share of a win that the expert would give to have a game end one turn sooner, whoever wins it.
const HASTE: f32 = 0.0001;
/// No lead comes to this.
const MAX_LEAD: f32 = 30.0;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Networks {
    pub scout: Network,
    pub judge: Judge,
}

impl Networks {
    pub fn of(stored: &StoredExpert) -> Self {
        let mut rows = stored.rows();
        Self { scout: Network::from_rows(&mut rows, scout::INPUTS, STAGES), judge: Judge::from_short_rows(rows) }
    }

    /// As they have just been trained for this board.
    pub fn stored(&self, game: &Buffa) -> StoredExpert {
        let rows = self.scout.rows().chain(self.judge.short_rows());
        StoredExpert::new(game.expert_key(), Buffa::TRAINER_VERSION, Edition::Third, rows)
    }

    /// The verdict for `seat` on a state that awaits a throw or is won.
    pub fn verdict(&self, reader: &Reader, state: &State<Buffa>, seat: Seat) -> Verdict {
        let verdict = match state.phase() {
            Phase::Won => Verdict { outlook: Outlook::WON, lead: MAX_LEAD },
            _ => judge_position(reader, &self.judge, state),
        };
        if seat == state.seat() { verdict } else { Verdict { outlook: verdict.outlook.turned(), lead: -verdict.lead } }
    }

    /// Calls `visit` with plays of a state that awaits a choice, each to a position of its own, the scout's best first.
    pub fn weigh(&self, reader: &Reader, state: &State<Buffa>, breadth: Breadth, visit: VisitVerdict<'_>) {
        let mut plays = ScoredPlays::new();
        scout_plays(reader, &self.scout, state, breadth, &mut plays);
        let mut wanted = breadth.plays;
        let mut seen = Vec::new();
        // Plays that lead to one position have one score.
        for equals in plays.chunk_by(|a, b| a.score() == b.score()) {
            seen.clear();
            for scored in equals {
                let end = reader.game.after(state, scored.play());
                if !seen.contains(&end.sides) {
                    seen.push(end.sides);
                    visit(scored.play(), &end, self.verdict(reader, &end, state.seat()));
                    wanted -= 1;
                    if wanted == 0 {
                        return;
                    }
                }
            }
        }
    }
}

/// Which plays the judge sees: the scout's best, as long as their scores are within a gap of the highest.
#[derive(Clone, Copy)]
pub struct Breadth {
    pub plays: usize,
    pub gap: f32,
}

impl Breadth {
    pub const USUAL: Self = Self { plays: 12, gap: 3.0 };
    pub const ALL: Self = Self { plays: usize::MAX, gap: 1000.0 };
}

/// A position as the judge sees it for one player.
#[derive(Clone, Copy)]
pub struct Verdict {
    pub outlook: Outlook,
    lead: f32,
}

impl Verdict {
    #[inline(always)]
    pub fn opinion(self) -> Opinion {
        let Outlook { chance, turns } = self.outlook;
        Opinion { chance, worth: chance + Buffa::WORTH_OF_LEAD / MAX_LEAD * self.lead, delay: HASTE * turns }
    }
}

pub type VisitVerdict<'a> = &'a mut dyn FnMut(PackedPlay, &State<Buffa>, Verdict);

#[multiversion(targets(
    "x86_64+avx512f+avx512bw+avx512dq+avx512vl+bmi1+bmi2+lzcnt+popcnt",
    "x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"
))]
fn judge_position(reader: &Reader, judge: &Judge, state: &State<Buffa>) -> Verdict {
    let reading = reader.read(state.own(), state.enemy());
    Verdict { outlook: judge.think(&reading).outlook, lead: reading.lead }
}

/// Fills `plays` with those that the breadth may take, from the best down.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt+popcnt"))]
fn scout_plays(reader: &Reader, scout: &Network, state: &State<Buffa>, breadth: Breadth, plays: &mut ScoredPlays) {
    Scene::new(reader, state).score_plays(scout, plays);
    let lowest: Scored =
        plays.iter().copied().max().expect("a state that awaits a choice has a play").lowered(breadth.gap);
    // Every play is copied, which spares a branch.
    let mut kept = 0;
    for place in 0..plays.len() {
        plays[kept] = plays[place];
        kept += usize::from(plays[place] >= lowest);
    }
    plays.truncate(kept);
    // About a third of the plays repeat a position, so twice as many are nearly always enough.
    let enough = breadth.plays.saturating_mul(2);
    if kept > enough {
        plays.select_nth_unstable_by(enough, |a, b| b.cmp(a));
        plays.truncate(enough);
    }
    plays.sort_unstable_by(|a, b| b.cmp(a));
}

/// A variant with its networks.
pub struct Fitted {
    pub reader: Reader,
    pub networks: Networks,
}

impl Weighing<Buffa> for Fitted {
    fn game(&self) -> &Buffa {
        &self.reader.game
    }

    fn opinion(&self, state: &State<Buffa>, seat: Seat) -> Opinion {
        match state.phase() {
            Phase::Choice => self.best_play(state).opinion.turned(state.seat(), seat),
            Phase::Throw | Phase::Won => self.networks.verdict(&self.reader, state, seat).opinion(),
        }
    }

    fn best_play(&self, state: &State<Buffa>) -> BestPlay {
        let mut best = BestPlay::none_yet();
        self.weigh_plays(state, &mut |play, _, opinion| best.consider(play, opinion));
        best
    }

    fn weigh_plays(&self, state: &State<Buffa>, visit: Visit<'_, Buffa>) {
        self.networks
            .weigh(&self.reader, state, Breadth::USUAL, &mut |play, end, verdict| visit(play, end, verdict.opinion()));
    }

    /// The best is the play that it makes, since the judge's chances are for its own play from there on.
    fn extremes(&self, state: &State<Buffa>) -> Extremes {
        let best = f64::from(self.best_play(state).opinion.chance);
        let mut worst = best;
        let visit: VisitVerdict<'_> = &mut |_, _, verdict| worst = worst.min(verdict.outlook.chance.into());
        self.networks.weigh(&self.reader, state, Breadth::ALL, visit);
        Extremes { best, worst }
    }
}

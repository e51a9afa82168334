//! The games that the expert learns from.
//!
//! The target of a position is the judge's own outlook after the best play of the throw that came, mixed with the target
//! of the position after that. The scout learns which play the judge chooses.

use itertools::iproduct;
use strum::VariantArray;

use super::judge::Outlook;
use super::reader::Reader;
use super::scout::{Choice, Scene};
use super::weigher::{Breadth, Networks, Verdict};
use crate::chance::{Faces, Stream, Throw, threshold};
use crate::games::buffa::side::Side;
use crate::games::buffa::{BearOff, Buffa, BuffaOptions, MaxMove};
use crate::games::{Game, Phase, Position, Rules, Seat, Spaces, State};
use crate::policy::Chain;

/// Of 100 games, so many have an opponent of another style.
const GAMES_WITH_GUEST: u32 = 25;
/// Of 100 throws, a careless guest plays so many at random.
const RANDOM_PLAYS_IF_CARELESS: u32 = 30;
/// Of 100 games, so many start with one side short of pieces, so that any position can be judged.
const UNEVEN_GAMES: u32 = 3;
/// Of 100 throws, so many teach the scout.
const SCOUTED_THROWS: u32 = 10;
/// The judge then sees more of the scout's best, and a few plays at random, which the scout may be blind to.
const BREADTH_FOR_SCOUT: Breadth = Breadth { plays: 14, gap: 7.0 };
const RANDOM_PLAYS_FOR_SCOUT: usize = 4;
/// The merit that a score of 1 stands for is this times the variance of the result, and a little more.
const SCALE_OF_SCORES: f32 = 0.016;
const LEAST_SCALE: f32 = 0.0001;
/// A game is given up after so many turns for each point of the board.
const MAX_TURNS_A_POINT: usize = 30;

/// A board under each of its rules.
pub struct Boards(Vec<Reader>);

/// The place of some rules among the [`Boards`].
#[derive(Clone, Copy)]
pub struct RulesNumber(u8);

impl Boards {
    pub fn of(game: &Buffa) -> Self {
        let BuffaOptions { track, pieces, dice, .. } = game.options;
        let under = |(&max_move, &bear_off)| {
            let options = BuffaOptions { track, pieces, dice, max_move, bear_off, ..BuffaOptions::default() };
            Reader::new(&Buffa::with_options(options))
        };
        Self(iproduct!(MaxMove::VARIANTS, BearOff::VARIANTS).map(under).collect())
    }

    #[inline(always)]
    pub fn reader(&self, rules: RulesNumber) -> &Reader {
        &self.0[usize::from(rules.0)]
    }

    /// The book's rules are the first, and come up most.
    fn draw(&self, stream: &mut Stream) -> RulesNumber {
        RulesNumber(stream.pick(self.0.len() + 2).saturating_sub(2) as u8)
    }
}

/// Whom the learner plays.
#[derive(Clone, Copy)]
pub enum Opponents<'a> {
    /// Mostly itself, and sometimes one of these networks, `careful` or a careless self. It learns the chances of its own
    /// play on both sides, and the guests only lead it to positions that it would not meet.
    Partners(&'a [Networks]),
    /// Always this one. It learns its chances against that very player, and so whatever that player is blind to.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    Champion(&'a Networks),
}

#[derive(Clone, Copy)]
enum Guest<'a> {
    Networks(&'a Networks),
    Careful,
    Careless,
}

/// A position that awaits a throw, with what the judge should say of it.
#[derive(Clone, Copy)]
pub struct Target {
    pub thrower: Side,
    pub waiter: Side,
    pub outlook: Outlook,
}

impl Target {
    /// `after_play` is the thrower's outlook once the turn is over.
    fn new(state: &State<Buffa>, after_play: Outlook) -> Self {
        let outlook = Outlook { turns: after_play.turns + 1.0, ..after_play };
        Self { thrower: *state.own(), waiter: *state.enemy(), outlook }
    }
}

#[derive(Clone, Copy)]
pub struct Example {
    pub rules: RulesNumber,
    pub played: Target,
    /// Where another good play would have led. It got the same throw, so the gap between the two has little luck in it.
    pub rival: Option<Target>,
}

#[derive(Default)]
pub struct Examples {
    pub for_judge: Vec<Example>,
    pub for_scout: Vec<Choice>,
}

/// One turn of a game.
struct Turn {
    example: Example,
    /// How much of its target comes from the next turn's.
    lambda: f32,
    is_learnt: bool,
}

pub struct Sparring<'a> {
    pub boards: &'a Boards,
    pub networks: &'a Networks,
    pub opponents: Opponents<'a>,
    /// How much of a later error counts against a position, for each turn between them.
    pub lambda: f32,
    /// Of 100 turns, so many have a rival.
    pub rivals: u32,
    pub stream: Stream,
}

/// The ends of a throw's plays with their verdicts, the best first.
type Ranked = Vec<(State<Buffa>, Verdict)>;

impl<'a> Sparring<'a> {
    /// Plays whole games until it has at least so many examples for the judge.
    pub fn play(mut self, count: usize) -> Examples {
        let mut examples = Examples::default();
        while examples.for_judge.len() < count {
            let mut turns = self.play_game(&mut examples.for_scout);
            pass_targets_back(&mut turns);
            examples.for_judge.extend(turns.iter().filter(|turn| turn.is_learnt).map(|turn| turn.example));
        }
        examples
    }

    fn play_game(&mut self, choices: &mut Vec<Choice>) -> Vec<Turn> {
        let rules = self.boards.draw(&mut self.stream);
        let reader = self.boards.reader(rules);
        let game = &reader.game;
        let (guest, guests_seat) = (self.guest(), Seat::BOTH[self.stream.pick(2)]);
        let is_challenge = matches!(self.opponents, Opponents::Champion(_));
        let mut state = self.start(game);
        let mut rival: Option<State<Buffa>> = None;
        let mut turns = Vec::new();
        let mut ranked = Ranked::new();
        while state.phase() != Phase::Won && turns.len() < MAX_TURNS_A_POINT * usize::from(game.track().0) {
            let throw = game.cast(&mut self.stream, &mut Faces::default());
            let rivals_target = rival.map(|rival| {
                rank(reader, self.networks, &rival, throw, Breadth::USUAL, &mut ranked);
                Target::new(&rival, ranked[0].1.outlook)
            });
            let guest = guest.filter(|_| state.seat() == guests_seat);
            let is_champions = is_challenge && guest.is_some();
            if !is_champions && self.happens(SCOUTED_THROWS) {
                choices.extend(self.rank_widely(reader, &state, throw, &mut ranked));
            } else {
                rank(reader, self.networks, &state, throw, Breadth::USUAL, &mut ranked);
            }
            let (best, verdict) = ranked[0];
            let example = Example { rules, played: Target::new(&state, verdict.outlook), rival: rivals_target };

            state = guest.and_then(|guest| self.guests_play(guest, reader, &state, throw)).unwrap_or(best);
            // What follows another's play says nothing of the learner's, but all about a champion's.
            let lambda = match state.sides == best.sides {
                _ if is_champions => 1.0,
                true => self.lambda,
                false => 0.0,
            };
            turns.push(Turn { example, lambda, is_learnt: is_champions || !is_challenge });

            ranked.retain(|(end, _)| end.sides != state.sides && end.phase() != Phase::Won);
            ranked.truncate(3);
            let has_rival = !ranked.is_empty() && !is_challenge && self.happens(self.rivals);
            rival = has_rival.then(|| ranked[self.stream.pick(ranked.len())].0);
        }
        turns
    }

    /// Ranks more plays than usual, and returns what the scout can learn from them.
    fn rank_widely(
        &mut self,
        reader: &Reader,
        state: &State<Buffa>,
        throw: Throw,
        ranked: &mut Ranked,
    ) -> Option<Choice> {
        rank(reader, self.networks, state, throw, BREADTH_FOR_SCOUT, ranked);
        let game = &reader.game;
        let thrown = thrown(game, state, throw);
        for _ in 0..RANDOM_PLAYS_FOR_SCOUT {
            let end = self.play_by(&Chain::new(Vec::new()), game, thrown);
            if ranked.iter().all(|(other, _)| other.sides != end.sides) {
                ranked.push((end, self.networks.verdict(reader, &end, state.seat())));
            }
        }
        sort(ranked);
        let is_open = ranked.len() > 1 && ranked[0].0.phase() != Phase::Won;
        let chance = ranked[0].1.outlook.chance;
        let scale = SCALE_OF_SCORES * chance * (1.0 - chance) + LEAST_SCALE;
        let merits = ranked.iter().map(|(end, verdict)| (end, verdict.opinion().merit()));
        is_open.then(|| Scene::new(reader, &thrown).choice(merits, scale))
    }

    fn guest(&mut self) -> Option<Guest<'a>> {
        match self.opponents {
            Opponents::Champion(champion) => Some(Guest::Networks(champion)),
            Opponents::Partners(partners) => self.happens(GAMES_WITH_GUEST).then(|| match self.stream.pick(6) {
                0 => Guest::Careful,
                2.. if !partners.is_empty() => Guest::Networks(&partners[self.stream.pick(partners.len())]),
                _ => Guest::Careless,
            }),
        }
    }

    /// The state after a guest's turn, unless it leaves the turn to the learner.
    fn guests_play(
        &mut self,
        guest: Guest<'_>,
        reader: &Reader,
        state: &State<Buffa>,
        throw: Throw,
    ) -> Option<State<Buffa>> {
        let game = &reader.game;
        match guest {
            Guest::Networks(networks) => {
                let mut ranked = Ranked::new();
                rank(reader, networks, state, throw, Breadth::USUAL, &mut ranked);
                Some(ranked[0].0)
            }
            Guest::Careful => Some(self.play_by(&Chain::careful(), game, thrown(game, state, throw))),
            Guest::Careless => self
                .happens(RANDOM_PLAYS_IF_CARELESS)
                .then(|| self.play_by(&Chain::new(Vec::new()), game, thrown(game, state, throw))),
        }
    }

    fn play_by(&mut self, chain: &Chain<Buffa>, game: &Buffa, mut state: State<Buffa>) -> State<Buffa> {
        while state.phase() == Phase::Choice {
            let chosen = chain.choose(game, &state, &mut self.stream);
            game.play(&mut state, chosen);
        }
        state
    }

    fn start(&mut self, game: &Buffa) -> State<Buffa> {
        let Position { mut own, mut enemy } = game.start();
        if self.happens(UNEVEN_GAMES) {
            let short_side = if self.happens(50) { &mut own } else { &mut enemy };
            for _ in 0..self.stream.pick(game.pieces().0.into()) {
                short_side.remove(Spaces::HOME);
            }
        }
        Position { own, enemy }.into()
    }

    fn happens(&mut self, times_in_100: u32) -> bool {
        self.stream.word() < threshold(times_in_100, 100)
    }
}

fn thrown(game: &Buffa, state: &State<Buffa>, throw: Throw) -> State<Buffa> {
    let mut thrown = *state;
    game.receive(&mut thrown, throw);
    thrown
}

/// Fills `ranked` with the plays of a throw. A pass is one play.
fn rank(
    reader: &Reader,
    networks: &Networks,
    state: &State<Buffa>,
    throw: Throw,
    breadth: Breadth,
    ranked: &mut Ranked,
) {
    ranked.clear();
    let thrown = thrown(&reader.game, state, throw);
    if thrown.phase() == Phase::Choice {
        networks.weigh(reader, &thrown, breadth, &mut |_, end, verdict| ranked.push((*end, verdict)));
        sort(ranked);
    } else {
        ranked.push((thrown, networks.verdict(reader, &thrown, state.seat())));
    }
}

fn sort(ranked: &mut Ranked) {
    let merit = |verdict: &Verdict| verdict.opinion().merit();
    ranked.sort_by(|(_, a), (_, b)| merit(b).total_cmp(&merit(a)));
}

/// Mixes into each target of one game that of the next turn. A rival's target moves by as much.
fn pass_targets_back(turns: &mut [Turn]) {
    for next in (1..turns.len()).rev() {
        let later = turns[next].example.played.outlook.turned();
        let Turn { example, lambda, .. } = &mut turns[next - 1];
        let chance = *lambda * (later.chance - example.played.outlook.chance);
        let turns = *lambda * (later.turns + 1.0 - example.played.outlook.turns);
        for target in example.rival.iter_mut().chain([&mut example.played]) {
            target.outlook.chance += chance;
            target.outlook.turns += turns;
        }
    }
}

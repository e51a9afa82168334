//! One variant.

use puluc::scripting::{self, AnyGame, LegalMove, Scored, View};
use puluc::{Exact, Phase, Seat, Seed};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::errors::{exception, named};
use crate::moves::{Moves, packed};
use crate::request::Settings;
use crate::work::{Monitor, Work};

#[pyclass(frozen, module = "puluc._native")]
pub struct Game(Box<dyn AnyGame>);

/// The position at the start of a turn, and the steps since.
#[derive(FromPyObject)]
struct Turn(String, Vec<Step>);

#[derive(FromPyObject)]
enum Step {
    Throw(String),
    Move(u8, u8),
}

impl From<Turn> for scripting::Turn {
    fn from(Turn(position, steps): Turn) -> Self {
        let convert = |step| match step {
            Step::Throw(throw) => scripting::Step::Throw(throw),
            Step::Move(start, distance) => scripting::Step::Move(start, distance),
        };
        Self { position, steps: steps.into_iter().map(convert).collect() }
    }
}

/// The fields of the package's `Move`, in their order.
#[derive(IntoPyObject)]
struct Move(String, u8, u8, u8, bool, u8, u8);

impl From<LegalMove> for Move {
    fn from(LegalMove { text, start, landing, distance, captures, rescues, scores }: LegalMove) -> Self {
        Self(text, start, landing, distance, captures, rescues, scores)
    }
}

/// The fields of a [`View`], in their order.
#[derive(IntoPyObject)]
struct Seen(String, bool, &'static str, Vec<Vec<u8>>, Vec<u8>, Vec<Move>);

/// In one seating: the policy's chance to win, the chance that the game never ends, and its mean length.
#[derive(IntoPyObject)]
struct Seating(f64, f64, Option<f64>);

impl Seating {
    fn of(exact: Exact, seat: Seat) -> Self {
        Self(exact.win_chance(seat), exact.never_ends(), exact.means().map(|means| means.turns))
    }
}

#[pymethods]
impl Game {
    #[new]
    fn new(settings: Settings) -> PyResult<Self> {
        settings.request(&Work::new())?.game().map(Self).map_err(exception)
    }

    fn title(&self) -> String {
        self.0.title()
    }

    fn options(&self) -> Vec<(&'static str, String)> {
        self.0.options()
    }

    fn start(&self) -> String {
        self.0.start()
    }

    fn odds(&self) -> Vec<u8> {
        self.0.odds()
    }

    fn throws(&self) -> Vec<(Vec<u8>, f64)> {
        self.0.throws()
    }

    fn cast(&self, seed: u64) -> String {
        self.0.cast(Seed(seed))
    }

    fn view(&self, turn: Turn) -> PyResult<Seen> {
        let View { position, goes_on, phase, thrown, unplayed, moves } =
            self.0.view(&turn.into()).map_err(exception)?;
        let phase = match phase {
            Phase::Throw => "throw",
            Phase::Choice => "choice",
            Phase::Won => "won",
        };
        Ok(Seen(position, goes_on, phase, thrown, unplayed, moves.into_iter().map(Move::from).collect()))
    }

    fn board<'py>(&self, py: Python<'py>, turn: Turn, whose: &str, feature: &str) -> PyResult<Bound<'py, PyBytes>> {
        packed(py, &self.0.board(&turn.into(), named(whose)?, named(feature)?).map_err(exception)?, i64::to_ne_bytes)
    }

    fn candidates(&self, turn: Turn) -> PyResult<Moves> {
        self.0.candidates(&turn.into()).map(Moves).map_err(exception)
    }

    fn choose(&self, turn: Turn, policy: &str, seed: u64, monitor: Monitor<'_>) -> PyResult<Move> {
        Work::new().finish(&monitor, |context| self.0.choose(&turn.into(), policy, Seed(seed), context)).map(Move::from)
    }

    fn win_chances<'py>(
        &self,
        py: Python<'py>,
        turns: Vec<Turn>,
        judge: Option<&str>,
        monitor: Monitor<'_>,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let turns: Vec<_> = turns.into_iter().map(scripting::Turn::from).collect();
        let chances = Work::new().finish(&monitor, |context| self.0.win_chances(&turns, judge, context))?;
        packed(py, &chances, f64::to_ne_bytes)
    }

    fn advise(
        &self,
        position: &str,
        throw: Option<&str>,
        playouts: Option<&str>,
        seed: u64,
        monitor: Monitor<'_>,
    ) -> PyResult<Vec<u8>> {
        Work::new().finish(&monitor, |context| self.0.advise(position, throw, playouts, Seed(seed), context))
    }

    fn score(
        &self,
        settings: Settings,
        mistakes: usize,
        monitor: Monitor<'_>,
    ) -> PyResult<(Seating, Seating, Vec<u8>)> {
        let work = Work::new();
        let request = settings.request(&work)?;
        let Scored { seatings: [first, second], mistakes } =
            work.finish(&monitor, |context| self.0.score(&request, mistakes, context))?;
        Ok((Seating::of(first, Seat::First), Seating::of(second, Seat::Second), mistakes))
    }
}

//! `--drama`: each lane's game is written down, and measured when it has been won.

use super::bits::{Bits, LANES};
use super::frame::Frame;
use super::lanes::Lanes;
use crate::chance::Throw;
use crate::engine::Detail;
use crate::engine::detail::drama::DramaObserver;
use crate::games::puluc::Puluc;
use crate::games::{Distance, Event, Move, Seat, Transcript};
use crate::policy::SharedEvaluator;

pub struct DramaLanes<'a> {
    observer: DramaObserver<'a, Puluc>,
    /// By lane.
    transcripts: Vec<Transcript>,
}

impl<'a> DramaLanes<'a> {
    pub fn new(game: &'a Puluc, evaluator: &'a SharedEvaluator<Puluc>) -> Self {
        Self { observer: DramaObserver::new(game, evaluator), transcripts: vec![Transcript::default(); LANES] }
    }

    #[inline(never)]
    pub fn note_throws<B: Bits>(&mut self, lanes: &Lanes<B>) {
        for lane in lanes.lanes_where(|lane| lanes.playing[lane]) {
            self.transcripts[lane].0.push(Event::Throw(Throw::single(lanes.distance[lane].widened() as u8)));
        }
    }

    #[inline(never)]
    pub fn note_moves<B: Bits>(&mut self, lanes: &Lanes<B>, frame: Frame<B>) {
        for lane in lanes.lanes_where(|lane| lanes.kept[lane].any()) {
            let distance = Distance(lanes.distance[lane].widened() as u8);
            self.transcripts[lane].0.push(Event::Move(Move::Step { from: frame.space(lanes.kept[lane]), distance }));
        }
    }

    #[inline(never)]
    pub fn end_game(&mut self, lane: usize, winner: Option<Seat>) {
        if let Some(winner) = winner {
            self.observer.measure(&self.transcripts[lane], winner);
        }
        self.transcripts[lane].0.clear();
    }

    pub fn finish(self) -> Detail {
        self.observer.finish()
    }
}

//! Where the edges of a variant come from: the rules, or a list made once if there is room for it.

use rayon::prelude::*;

use super::edges::{self, Edge, USUAL_EDGES_A_THROW};
use super::index::Index;
use crate::context::Context;
use crate::error::Result;
use crate::games::Game;

const SLOTS_A_PAGE: u32 = 1024;

/// The listed edges of a run of slots.
struct EdgePage {
    /// Where each slot's edges start, and where the last one's end.
    starts: Vec<u32>,
    edges: Box<[Edge]>,
}

impl EdgePage {
    /// The edges of the slot at this place in the page.
    #[inline(always)]
    fn edges_at(&self, place: usize) -> &[Edge] {
        let start = self.starts[place] as usize;
        let end = self.starts[place + 1] as usize;
        &self.edges[start..end]
    }

    fn bytes(&self) -> usize {
        size_of_val(&*self.edges) + size_of_val(&*self.starts)
    }
}

/// The positions of a variant, and the edges between them.
pub struct Graph<'a, G: Game> {
    pub game: &'a G,
    pub index: &'a G::Index,
    /// The slot past the last, which stands for a win.
    pub won: u32,
    /// Empty unless the edges have been listed.
    pages: Vec<EdgePage>,
}

impl<'a, G: Game> Graph<'a, G> {
    /// A graph that works out edges whenever they are asked for.
    pub fn new(game: &'a G, index: &'a G::Index) -> Self {
        Self { game, index, won: index.won_slot(), pages: Vec::new() }
    }

    /// Lists every edge, if that should take no more than `room` bytes. Returns the bytes taken.
    pub fn list_edges(&mut self, room: usize, context: &Context) -> Result<usize> {
        let expected_edges = self.won as usize * self.game.throws().len() * USUAL_EDGES_A_THROW;
        if expected_edges * size_of::<Edge>() > room {
            return Ok(0);
        }
        let page_count = self.won.div_ceil(SLOTS_A_PAGE);
        let task = context.task("Listing moves", page_count.into());
        let pages = (0..page_count).into_par_iter().map(|number| {
            let page = self.list_page(number);
            task.advance(1);
            context.check_cancelled()?;
            Ok(page)
        });
        self.pages = pages.collect::<Result<_>>()?;
        Ok(self.pages.iter().map(EdgePage::bytes).sum())
    }

    fn list_page(&self, number: u32) -> EdgePage {
        let first_slot = number * SLOTS_A_PAGE;
        let slots: Vec<u32> = (first_slot..self.won.min(first_slot + SLOTS_A_PAGE)).collect();
        let mut starts = Vec::new();
        let edges = edges::of(self.game, self.index, &slots, &mut |start| starts.push(start as u32));
        starts.push(edges.len() as u32);
        EdgePage { starts, edges: edges.as_slice().into() }
    }

    /// The edges of each slot in turn.
    pub fn edges(&self, slots: &[u32]) -> Vec<Edge> {
        if self.pages.is_empty() {
            return edges::of(self.game, self.index, slots, &mut |_| ());
        }
        let listed_edges = |&slot: &u32| {
            let page = &self.pages[(slot / SLOTS_A_PAGE) as usize];
            page.edges_at((slot % SLOTS_A_PAGE) as usize)
        };
        let by_slot: Vec<&[Edge]> = slots.iter().map(listed_edges).collect();
        by_slot.concat()
    }
}

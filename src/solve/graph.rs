//! Where the edges of a variant come from: the rules, or a list made once if there is room for it.

use rayon::prelude::*;

use super::edges;
use super::edges::Edge;
use crate::context::Context;
use crate::error::Result;
use crate::games::{Game, Index};

/// The slots that share one list.
const PAGE: u32 = 1024;

struct Page {
    /// Where each slot's edges start, and where the last one's end.
    starts: Vec<u32>,
    edges: Box<[Edge]>,
}

pub struct Graph<'a, G: Game> {
    pub game: &'a G,
    pub index: &'a G::Index,
    /// The slot past the last, which stands for a win.
    pub won: u32,
    pages: Vec<Page>,
}

impl<'a, G: Game> Graph<'a, G> {
    /// A graph that works out edges whenever they are asked for.
    pub fn new(game: &'a G, index: &'a G::Index) -> Self {
        Self { game, index, won: index.won_slot(), pages: Vec::new() }
    }

    /// Lists every edge, if that should take no more than `room` bytes. Returns the bytes taken.
    pub fn list_edges(&mut self, room: usize, context: &Context) -> Result<usize> {
        const BYTES_A_THROW: usize = 3 * size_of::<Edge>();
        if self.won as usize * self.game.throws().len() * BYTES_A_THROW > room {
            return Ok(0);
        }
        let task = context.task("Listing moves", self.won.div_ceil(PAGE).into());
        let page = |number: u32| {
            let slots: Vec<u32> = (number * PAGE..self.won.min((number + 1) * PAGE)).collect();
            let mut starts = vec![0];
            let edges = edges::of(self.game, self.index, &slots, self.won, |end| starts.push(end as u32));
            task.advance(1);
            context.check_cancelled().map(|()| Page { starts, edges: edges.as_slice().into() })
        };
        self.pages = (0..self.won.div_ceil(PAGE)).into_par_iter().map(page).collect::<Result<_>>()?;
        Ok(self.pages.iter().map(|page| size_of_val(&*page.edges) + size_of_val(&*page.starts)).sum())
    }

    /// The edges of each slot in turn.
    pub fn edges(&self, slots: &[u32]) -> Vec<Edge> {
        if self.pages.is_empty() {
            return edges::of(self.game, self.index, slots, self.won, |_| ());
        }
        let listed = |&slot: &u32| {
            let (page, line) = (&self.pages[(slot / PAGE) as usize], (slot % PAGE) as usize);
            &page.edges[page.starts[line] as usize..page.starts[line + 1] as usize]
        };
        slots.iter().map(listed).collect::<Vec<_>>().concat()
    }
}

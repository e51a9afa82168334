//! A document is a list of blocks. It is built once, and written as HTML, as Markdown or for the terminal.

pub mod html;
pub mod markdown;
pub mod terminal;

pub use html::PAGE_EXTENSIONS;

use crate::chart::{Chart, Look, Narrow};
use crate::tables::{Field, Sheet};

#[derive(Default)]
pub struct Document {
    pub blocks: Vec<Block>,
}

pub enum Block {
    Section(&'static str),
    /// A section that a page shows only when it is asked to.
    FoldedSection(&'static str),
    Heading(String),
    /// The sentences that give the answer.
    Headlines(Vec<String>),
    List(Vec<String>),
    /// Running text. On a terminal it starts after `lead`, and later lines are indented to match.
    Paragraph {
        lead: &'static str,
        text: String,
    },
    /// Conditions and methods, which a page sets smaller.
    Aside(String),
    Warning(String),
    /// Text whose lines and spaces must stay as they are.
    Verbatim(String),
    Table(Grid),
    Picture(Picture),
}

pub struct Grid {
    /// What a screen reader calls it.
    pub label: String,
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Field>>,
}

impl Grid {
    /// The first rows of a sheet.
    pub fn of(label: &str, sheet: Sheet<'_>, max_rows: usize) -> Self {
        Self { label: label.to_owned(), columns: sheet.columns.clone(), rows: sheet.rows().take(max_rows).collect() }
    }
}

/// A chart in the forms that it is kept in.
pub struct Drawn {
    pub name: String,
    pub svg: String,
    pub png: Option<Vec<u8>>,
    pub csv: Option<Vec<u8>>,
}

impl Drawn {
    /// Without a PNG, which is slow to make.
    pub fn of(chart: &Chart, look: &Look) -> Self {
        Self { name: chart.name.clone(), svg: chart.svg(look), png: None, csv: chart.csv() }
    }

    /// Each with the extension of its file.
    pub fn forms(&self) -> impl Iterator<Item = (&'static str, &[u8])> {
        let forms = [("svg", Some(self.svg.as_bytes())), ("png", self.png.as_deref()), ("csv", self.csv.as_deref())];
        forms.into_iter().filter_map(|(extension, content)| Some((extension, content?)))
    }
}

/// A chart in a document.
pub struct Picture {
    pub drawn: Drawn,
    pub narrow: Narrow,
    pub alt_text: String,
}

impl Picture {
    pub fn of(chart: &Chart, drawn: Drawn, look: &Look) -> Self {
        Self { drawn, narrow: chart.narrow(look), alt_text: chart.alt_text() }
    }
}

impl Document {
    pub fn add(&mut self, block: Block) {
        self.blocks.push(block);
    }

    pub fn line(&mut self, text: impl Into<String>) {
        self.add(Block::Verbatim(text.into()));
    }

    pub fn blank_line(&mut self) {
        self.line("");
    }

    pub fn paragraph(&mut self, text: impl Into<String>) {
        self.item("", text);
    }

    /// A paragraph after a bullet or a label.
    pub fn item(&mut self, lead: &'static str, text: impl Into<String>) {
        self.add(Block::Paragraph { lead, text: text.into() });
    }

    pub fn table(&mut self, sheet: Sheet<'_>) {
        self.add(Block::Table(Grid::of("Table", sheet, usize::MAX)));
    }
}

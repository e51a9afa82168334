//! An answer as it is shown in a terminal.

use crate::tables::Sheet;

/// Lines, paragraphs and tables, in their order.
#[derive(Default)]
pub struct Printout<'a> {
    pub parts: Vec<Part<'a>>,
}

pub enum Part<'a> {
    /// Text that is printed as it stands.
    Line(String),
    /// Running text that may be wrapped. It starts after `lead`, and later lines are indented to match.
    Paragraph {
        lead: &'static str,
        text: String,
    },
    Table(Sheet<'a>),
}

impl<'a> Printout<'a> {
    pub fn line(&mut self, text: impl Into<String>) {
        self.parts.push(Part::Line(text.into()));
    }

    pub fn blank_line(&mut self) {
        self.line("");
    }

    pub fn paragraph(&mut self, text: impl Into<String>) {
        self.item("", text);
    }

    /// A paragraph after a bullet or a label.
    pub fn item(&mut self, lead: &'static str, text: impl Into<String>) {
        self.parts.push(Part::Paragraph { lead, text: text.into() });
    }

    pub fn table(&mut self, sheet: Sheet<'a>) {
        self.parts.push(Part::Table(sheet));
    }
}

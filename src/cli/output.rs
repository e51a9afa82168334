//! Standard output, on which a failed write is an error and never a panic.

use std::fmt::Display;
use std::io::{self, BufWriter, Stdout, Write};
use std::path::Path;

use crate::document::{Document, terminal};
use crate::error::{Error, Result};
use crate::tables::{Format, Sheet};

const COLUMNS: usize = 100;

pub struct Output(BufWriter<Stdout>);

fn checked(written: io::Result<()>) -> Result<()> {
    written.map_err(Error::writing(Path::new("standard output")))
}

impl Output {
    pub fn new() -> Self {
        Self(BufWriter::new(io::stdout()))
    }

    pub fn line(&mut self, text: impl Display) -> Result<()> {
        checked(writeln!(self.0, "{text}"))
    }

    pub fn sheet(&mut self, sheet: Sheet<'_>, format: Format) -> Result<()> {
        checked(sheet.write(format, &mut self.0))
    }

    /// Running text is wrapped only on a terminal, so that a script finds a sentence on one line.
    pub fn print(&mut self, document: Document) -> Result<()> {
        let columns = if io::IsTerminal::is_terminal(self.0.get_ref()) { COLUMNS } else { usize::MAX };
        checked(terminal::write(document, columns, &mut self.0))
    }

    /// Prints the answer for reading, or its table in another format. Only what is printed is made.
    pub fn answer(&mut self, format: Format, printout: impl FnOnce() -> Document, sheet: Sheet<'_>) -> Result<()> {
        if format == Format::Table { self.print(printout()) } else { self.sheet(sheet, format) }
    }

    pub fn flush(&mut self) -> Result<()> {
        checked(self.0.flush())
    }
}

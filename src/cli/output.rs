//! Standard output, on which a failed write is an error and never a panic.

use std::fmt::Display;
use std::io::{self, BufWriter, Stdout, Write};
use std::path::Path;

use crate::document::{Part, Printout};
use crate::error::{Error, Result};
use crate::tables::{Format, Sheet};
use crate::text;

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

    /// Running text after `lead`, with later lines indented to match. It is wrapped only on a terminal, so that
    /// a script finds a sentence on one line.
    fn paragraph(&mut self, lead: &str, text: &str) -> Result<()> {
        let columns = if io::IsTerminal::is_terminal(self.0.get_ref()) { COLUMNS } else { usize::MAX };
        let lines = text::wrap(text, |line| lead.len() + line.chars().count() <= columns);
        self.line(format_args!("{lead}{}", lines.join(&format!("\n{}", " ".repeat(lead.len())))))
    }

    pub fn sheet(&mut self, sheet: Sheet<'_>, format: Format) -> Result<()> {
        checked(sheet.write(format, &mut self.0))
    }

    pub fn print(&mut self, printout: Printout<'_>) -> Result<()> {
        for part in printout.parts {
            match part {
                Part::Line(text) => self.line(text)?,
                Part::Paragraph { lead, text } => self.paragraph(lead, &text)?,
                Part::Table(sheet) => self.sheet(sheet, Format::Table)?,
            }
        }
        Ok(())
    }

    pub fn flush(&mut self) -> Result<()> {
        checked(self.0.flush())
    }
}

//! A document as text for a terminal, which shows no pictures.

use std::io::{self, Write};

use super::{Block, Document, Grid};
use crate::tables::write_for_reading;
use crate::text;

/// Running text is wrapped at so many `columns`.
pub fn write(document: Document, columns: usize, out: &mut dyn Write) -> io::Result<()> {
    let wrapped = |lead: &str, text: &str| {
        let lines = text::wrap(text, |line| lead.len() + line.chars().count() <= columns);
        format!("{lead}{}\n", lines.join(&format!("\n{}", " ".repeat(lead.len()))))
    };
    for block in document.blocks {
        let text = match block {
            Block::Section(heading) | Block::FoldedSection(heading) => format!("\n{heading}\n"),
            Block::Heading(heading) => format!("\n{}\n", wrapped("", &heading)),
            Block::Headlines(items) => items.iter().map(|item| wrapped("  * ", item)).collect(),
            Block::List(items) => items.iter().map(|item| wrapped("- ", item)).collect(),
            Block::Paragraph { lead, text } => wrapped(lead, &text),
            Block::Aside(text) | Block::Warning(text) => format!("\n{}", wrapped("", &text)),
            Block::Verbatim(text) => text + "\n",
            Block::Table(Grid { columns, rows, .. }) => {
                write_for_reading(columns, rows, out)?;
                continue;
            }
            Block::Picture(_) => continue,
        };
        out.write_all(text.as_bytes())?;
    }
    Ok(())
}

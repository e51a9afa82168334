//! A document as Markdown, to paste into a blog.

use itertools::Itertools;

use super::{Block, Document, Grid, Picture};

/// The signs that some dialect of Markdown reads as markup within a line.
const MARKUP: &str = "\\`*_[]>#|~${}";

/// The files of its pictures are in a `folder` beside it.
pub fn write(title: &str, document: &Document, folder: &str) -> String {
    format!("# {}\n\n{}\n", as_text(title), document.blocks.iter().map(|each| block(each, folder)).join("\n\n"))
}

fn block(block: &Block, folder: &str) -> String {
    match block {
        Block::Section(heading) | Block::FoldedSection(heading) => format!("## {heading}"),
        Block::Heading(heading) => format!("### {}", as_text(heading)),
        Block::Headlines(items) | Block::List(items) => {
            items.iter().map(|item| format!("- {}", as_text(item))).join("\n")
        }
        Block::Paragraph { text, .. } | Block::Aside(text) => as_text(text),
        Block::Warning(text) => format!("> {}", as_text(text)),
        Block::Verbatim(text) => text.lines().map(|line| format!("    {line}")).join("\n"),
        Block::Table(Grid { columns, rows, .. }) => {
            let rule = "|---".repeat(columns.len()) + "|";
            [row(columns), rule].into_iter().chain(rows.iter().map(|fields| row(fields))).join("\n")
        }
        Block::Picture(Picture { drawn, alt_text, .. }) => {
            let extension = if drawn.png.is_some() { "png" } else { "svg" };
            format!("![{}]({folder}/{}.{extension})", as_text(alt_text), drawn.name)
        }
    }
}

fn row(fields: &[impl ToString]) -> String {
    format!("| {} |", fields.iter().map(|field| as_text(&field.to_string())).join(" | "))
}

/// Text on one line, with nothing in it that would be read as markup.
fn as_text(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        match character {
            // Not every dialect takes a backslash before these two.
            '<' => escaped.push_str("&lt;"),
            '&' => escaped.push_str("&amp;"),
            '\n' | '\r' => escaped.push(' '),
            sign if MARKUP.contains(sign) => escaped.extend(['\\', sign]),
            other => escaped.push(other),
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_users_text_stays_text() {
        assert_eq!(as_text("<b>my_own</b>\n*[a](b)* & co"), r"&lt;b\>my\_own&lt;/b\> \*\[a\](b)\* &amp; co");
    }
}

//! A document as a web page, and the shell that every page has. Each is one file that needs no other.

use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{Block, Document, Grid, Picture};
use crate::chart::{Theme, address_of_svg};
use crate::order::Order;

/// The names that such a file may end in.
pub const PAGE_EXTENSIONS: [&str; 2] = [".html", ".htm"];

/// As in the style sheet. On a wider screen the usual form of a chart can be read.
const NARROW_SCREEN: &str = "(max-width: 700px)";

pub struct Page<'a> {
    pub title: &'a str,
    /// Of the whole page, for its style sheet to select.
    pub class: Option<&'a str>,
    pub style_sheet: &'a str,
    pub body: Markup,
}

impl Page<'_> {
    pub fn into_string(self) -> String {
        let page = html! {
            (DOCTYPE)
            html lang="en" class=[self.class] {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    // An empty icon keeps browsers from asking for one.
                    link rel="icon" href="data:,";
                    title { (self.title) }
                    style { (source_code(self.style_sheet)) }
                }
                body { (self.body) }
            }
        };
        page.into_string()
    }
}

pub fn write(title: &str, theme: Theme, document: &Document) -> String {
    let begins_section = |block: &Block| matches!(block, Block::Section(_) | Block::FoldedSection(_));
    let body = html! {
        main {
            h1 { (title) }
            @for section in document.blocks.chunk_by(|_, next| !begins_section(next)) {
                @match section {
                    [Block::FoldedSection(heading), rest @ ..] => {
                        details id=(anchor(heading)) { summary { h2 { (heading) } } @for each in rest { (block(each)) } }
                    }
                    _ => { @for each in section { (block(each)) } }
                }
            }
        }
    };
    Page { title, class: Some(&theme.to_string()), style_sheet: include_str!("page.css"), body }.into_string()
}

fn anchor(heading: &str) -> String {
    heading.to_lowercase().replace(' ', "-")
}

fn block(block: &Block) -> Markup {
    html! {
        @match block {
            Block::Section(heading) | Block::FoldedSection(heading) => { h2 id=(anchor(heading)) { (heading) } }
            Block::Heading(heading) => { h3 { (heading) } }
            Block::Headlines(items) => { ul.lead { @for item in items { li { (item) } } } }
            Block::List(items) => { ul { @for item in items { li { (item) } } } }
            Block::Paragraph { text, .. } => { p { (text) } }
            Block::Aside(text) => { p.aside { (text) } }
            Block::Warning(text) => { p.warning { (text) } }
            Block::Verbatim(text) => { pre { code { (text) } } }
            // On a narrow screen each row is a card, with each cell after the name of its column.
            Block::Table(Grid { label, columns, rows }) => {
                table aria-label=(label) {
                    thead { tr { @for column in columns { th scope="col" { (column) } } } }
                    tbody {
                        @for row in rows {
                            tr { @for (field, column) in row.iter().zip(columns) { td data-column=(column) { (field) } } }
                        }
                    }
                }
            }
            Block::Picture(picture) => { (figure(picture)) }
        }
    }
}

fn figure(Picture { drawn, narrow, alt_text }: &Picture) -> Markup {
    let download = |(extension, content): (&str, &[u8])| {
        let (words, kind) = match extension {
            "png" => ("PNG", "image/png"),
            "svg" => ("SVG", "image/svg+xml"),
            _ => ("numbers (CSV)", "text/csv"),
        };
        let address = format!("data:{kind};base64,{}", BASE64_STANDARD.encode(content));
        html! { " " a download=(format!("{}.{extension}", drawn.name)) href=(address) { (words) } }
    };
    html! {
        figure style=[narrow.least_pixels.map(|pixels| format!("--least-width: {pixels}px"))] {
            @if narrow.least_pixels.is_some() { p.sideways { "If this chart is cut off, scroll it sideways." } }
            picture tabindex=[narrow.least_pixels.map(|_| 0)] {
                source media=(NARROW_SCREEN) srcset=(address_of_svg(&narrow.svg));
                img alt=(alt_text) src=(address_of_svg(&drawn.svg));
            }
            figcaption { "Download:" @for form in drawn.forms().in_order_of(|&(extension, _)| extension != "png") { (download(form)) } }
        }
    }
}

/// A style sheet or script of our own. A page must not depend on the line ends with which that was checked out.
pub fn source_code(text: &str) -> Markup {
    PreEscaped(text.replace("\r\n", "\n"))
}

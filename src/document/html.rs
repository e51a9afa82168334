//! A document as a web page, and the shell that every page has. Each is one file that needs no other.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{Block, Document, Grid, Picture};
use crate::chart::Theme;
use crate::chart::address_of_svg;

/// The names that such a file may end in.
pub const PAGE_EXTENSIONS: [&str; 2] = [".html", ".htm"];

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
    let sections = document
        .blocks
        .iter()
        .filter_map(|block| if let Block::Section(heading) = block { Some(*heading) } else { None });
    let first_section = document.blocks.iter().position(|block| matches!(block, Block::Section(_)));
    let (opening, rest) = document.blocks.split_at(first_section.unwrap_or(0));
    let body = html! {
        h1 { (title) }
        @for each in opening { (block(each)) }
        nav { @for heading in sections { a href={ "#" (anchor(heading)) } { (heading) } " " } }
        main { @for each in rest { (block(each)) } }
    };
    let theme_class = format!("{theme:?}").to_lowercase();
    Page { title, class: Some(&theme_class), style_sheet: include_str!("page.css"), body }.into_string()
}

fn anchor(heading: &str) -> String {
    heading.to_lowercase().replace(' ', "-")
}

fn block(block: &Block) -> Markup {
    html! {
        @match block {
            Block::Section(heading) => { h2 id=(anchor(heading)) { (heading) } }
            Block::Heading(heading) => { h3 { (heading) } }
            Block::Headlines(items) => { ul.lead { @for item in items { li { (item) } } } }
            Block::List(items) => { ul { @for item in items { li { (item) } } } }
            Block::Paragraph { text, .. } => { p { (text) } }
            Block::Aside(text) => { p.aside { (text) } }
            Block::Warning(text) => { p.warning { (text) } }
            Block::Verbatim(text) => { pre { code { (text) } } }
            // It scrolls sideways by itself on a narrow screen.
            Block::Table(Grid { label, columns, rows }) => {
                div.table tabindex="0" role="region" aria-label=(label) {
                    table {
                        thead { tr { @for column in columns { th scope="col" { (column) } } } }
                        tbody { @for row in rows { tr { @for field in row { td { (field) } } } } }
                    }
                }
            }
            Block::Picture(Picture { svg, alt_text, path }) => {
                figure {
                    img alt=(alt_text) src=(address_of_svg(svg));
                    @if let Some(path) = path { figcaption { (path) ".svg, .png and .csv" } }
                }
            }
        }
    }
}

/// A style sheet or script of our own. A page must not depend on the line ends with which that was checked out.
pub fn source_code(text: &str) -> Markup {
    PreEscaped(text.replace("\r\n", "\n"))
}

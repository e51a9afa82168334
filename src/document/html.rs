//! What the report, the card and the page to play on have in common: each is one file that needs no other.

use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{DOCTYPE, Markup, PreEscaped, html};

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

/// A style sheet or script of our own. A page must not depend on the line ends with which that was checked out.
pub fn source_code(text: &str) -> Markup {
    PreEscaped(text.replace("\r\n", "\n"))
}

/// An address that holds the whole picture.
pub fn address_of_svg(svg: &str) -> String {
    format!("data:image/svg+xml;base64,{}", BASE64_STANDARD.encode(svg))
}

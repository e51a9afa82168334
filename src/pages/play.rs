//! The page on which people play. It holds the module, the experts and the script, and so needs no other file.

use base64::prelude::{BASE64_STANDARD, Engine};
use itertools::Itertools;
use maud::{Markup, html};
use miniz_oxide::deflate::compress_to_vec_zlib;
use serde::Serialize;

use crate::document::html::{Page, source_code};
use crate::experiment::{Axis, Cell, Experiment};
use crate::games::{GameKind, Numbering, Variant};
use crate::policy::Experts;
use crate::rulebook;
use crate::tabletop::RuleSettings;
use crate::text::capital;

const MODULE: &[u8] = include_bytes!("../../web/built/module.wasm");
const SCRIPT: &str = include_str!("../../web/built/page.js");
const STYLE_SHEET: &str = include_str!("../../web/page.css");
const NOTICES: &str = include_str!("../../web/NOTICES.txt");
const COMPRESSION_LEVEL: u8 = 9;

/// One set of rules that the reader can choose.
#[derive(Serialize)]
struct Offer {
    #[serde(skip)]
    variant: Variant,
    #[serde(skip)]
    origin: Option<&'static str>,
    /// What sets it apart from the others.
    label: String,
    rules: RuleSettings,
}

pub fn page(experiment: &Experiment, experts: &Experts, title: Option<&str>) -> String {
    let is_just_its_preset = |cell: &Cell| {
        experiment.presets.iter().any(|preset| preset.name == cell.preset && preset.variant == cell.variant)
    };
    let offer = |cell: Cell| Offer {
        label: capital(&experiment.swept().into_iter().map(|axis| label(experiment, &cell, axis)).join(", ")),
        rules: RuleSettings::of(&cell.variant),
        origin: rulebook::origin_of_preset(&cell.preset).filter(|_| is_just_its_preset(&cell)),
        variant: cell.variant,
    };
    let offers = experiment.first_cell_of_each_variant().map(offer).collect_vec();
    let title = title.unwrap_or(experiment.kind.about().title);
    let packed = |bytes: &[u8]| BASE64_STANDARD.encode(compress_to_vec_zlib(bytes, COMPRESSION_LEVEL));
    let body = html! {
        main #game data-offers=(serde_json::to_string(&offers).expect("an offer is plain data")) {
            header { h1 { (title) } p { (rulebook::origin(experiment.kind)) " " span #variant {} } }
            (table(experiment.kind))
            (review())
            (settings(&offers))
            @for offer in &offers { (rules(offer)) }
            details #notices { summary { "Licences" } pre { (NOTICES.replace("\r\n", "\n")) } }
        }
        script #module type="application/octet-stream" { (packed(MODULE)) }
        script #experts type="application/octet-stream" { (packed(&experts.encode())) }
        script { (source_code(SCRIPT)) }
    };
    Page { title, class: None, style_sheet: STYLE_SHEET, body }.into_string()
}

fn label(experiment: &Experiment, cell: &Cell, axis: Axis) -> String {
    match cell.variant.settings().find(|(spec, _)| spec.name == experiment.name(axis)) {
        Some((spec, value)) => rulebook::plain_label(spec, value),
        None => experiment.labels(cell.number.index(), &[axis]),
    }
}

/// The game itself. The script fills in everything that changes.
fn table(kind: GameKind) -> Markup {
    let aim = match kind {
        GameKind::Puluc => {
            "Throw, and move a piece that far. Land on an enemy to capture it, and score them all to win."
        }
        GameKind::Buffa => "Each die moves a piece. Bring yours on, round the board and off it, before the enemy does.",
    };
    html! {
        div #table {
            div #players {}
            div #chance hidden {}
            div #stage { div #board {} p #moment aria-hidden="true" {} }
            section #turn {
                div #thrown {}
                p #prompt aria-live="polite" { "The game needs a browser from 2023 or later, with scripts allowed." }
                div #choices {}
            }
            nav {
                button #ask-hint { "Hint" }
                button #undo { "Undo" }
                button #ask-review aria-expanded="false" { "Review" }
                button #again { "New game" }
            }
        }
        p #hint aria-live="polite" {}
        div #story {
            ol #news aria-label="The last throws" {}
            p #aim { (aim) " The full rules are under “How to play”, below." }
            p { button #back hidden { "Back to the last game" } }
            p #unkept.aside hidden { "This browser lets the page store nothing, so reloading the article loses the game." }
        }
        div #spoken role="log" {}
    }
}

fn review() -> Markup {
    html! {
        section #review hidden {
            h2 { "Review" }
            div #verdict {}
            p { a #save .button download="game.txt" { "Save the game" } }
            details {
                summary { "The game as text" }
                textarea #record readonly rows="10" aria-label="The game as text" {}
            }
        }
    }
}

fn settings(offers: &[Offer]) -> Markup {
    let pending =
        |menu: &str| html! { b id={ (menu) "-pending" } role="status" hidden { "This waits for the next new game." } };
    html! {
        section #settings {
            label hidden[offers.len() == 1] {
                "Rules"
                select #offer { @for (place, offer) in offers.iter().enumerate() { option value=(place) { (offer.label) } } }
                (pending("offer"))
            }
            label {
                "Opponent"
                select #opponent {
                    option value="novice" { "Novice computer" }
                    option value="casual" selected { "Casual computer" }
                    option value="expert" { "Expert computer" }
                    option value="person" { "A friend, here" }
                }
                (pending("opponent"))
            }
            label {
                "You play"
                select #side { option value="0" { "Dark, who starts" } option value="1" { "Light" } }
                (pending("side"))
            }
            div.switches {
                label { input #show-chance type="checkbox"; "Show the win chance" }
                label { input #real-throws type="checkbox"; "Enter real throws" }
                label { input #quick type="checkbox"; "Quick computer" }
            }
        }
    }
}

fn rules(Offer { variant, origin, .. }: &Offer) -> Markup {
    html! {
        details.rules open hidden data-name=(format!("{}.", capital(&rulebook::in_plain_words(variant)))) {
            summary { "How to play" }
            @if let Some(origin) = origin { p { "These rules are " (origin) "." } }
            @for paragraph in rulebook::of(variant, Numbering::Fixed) { p { b { (paragraph.heading) ". " } (paragraph.text) } }
            p {
                b { "On this page. " }
                "The board shows Dark's numbers, so Dark counts up and Light counts down. A dotted arrow is the last "
                "move, and a solid one a move that you may make: tap either end of it. A ★ marks a capture."
            }
        }
    }
}

//! One game, turn by turn.

use crate::chart::{Arrow, Chart, Diagram, LETTERS, Look};
use crate::commentary::turns::{in_few_words, in_words};
use crate::context::Context;
use crate::document::Document;
use crate::error::Result;
use crate::games::{Game, Outcome, Seat};
use crate::policy::PolicyName;
use crate::report::{self, FileContent};
use crate::review::Turn;
use crate::study::Replay;
use crate::text::counted;
use crate::{gallery, tables};

/// A longer game gets diagrams of evenly spaced turns.
const MAX_DIAGRAMS: usize = 200;

pub fn printout<G: Game>(replay: &Replay<G>) -> Document {
    let mut out = Document::default();
    out.line(format!("Game {} of cell {}, seed {}: {}", replay.number.0, replay.cell.number, replay.seed, replay.cell));
    out.line("Each move is in its mover's own numbers.");
    for (number, turn) in (1..).zip(&replay.turns) {
        out.blank_line();
        out.line(format!("Turn {number}: {} {}", LETTERS[turn.seat as usize], in_words(&turn.throws)));
        out.line(diagram(replay, turn).to_string());
    }
    out.blank_line();
    out.line(ending(replay.outcome));
    out
}

/// One turn in so many gets a diagram, and so does the last.
pub fn turns_a_diagram<G: Game>(replay: &Replay<G>) -> usize {
    replay.turns.len().div_ceil(MAX_DIAGRAMS)
}

/// The table, the diagrams and, if the replay has win chances, their curve.
pub fn documents<G: Game>(replay: &Replay<G>, look: &Look, context: &Context) -> Result<Vec<FileContent>> {
    let last = replay.turns.len();
    let digits = last.to_string().len().max(3);
    let [first, second] = replay.cell.policies.each_ref().map(PolicyName::in_words);
    let players =
        if first == second { format!("{first} players") } else { format!("{first} going first against {second}") };
    let conditions = format!("{}; {players}", replay.cell.variant);
    let source = format!("Simulated game {} (seed {}).", replay.number.0, replay.seed);
    let mut charts = Vec::new();
    for (number, turn) in (1usize..).zip(&replay.turns) {
        if number.is_multiple_of(turns_a_diagram(replay)) || number == last {
            let mut diagram = diagram(replay, turn).with_arrows(turn.paths.iter().copied().map(Arrow::unlabelled));
            diagram.numbered_for = turn.seat;
            diagram.names = Seat::BOTH.map(|seat| format!("{seat} player"));
            let title = format!("Turn {number}: the {} player {}", turn.seat, in_few_words(turn));
            let footer = format!("{source} The board is shown after the turn.");
            charts.push(Chart::new(&format!("turn-{number:0digits$}"), title, conditions.clone(), footer, diagram));
        }
    }
    if let Some(chances) = &replay.win_chances {
        let footer = format!("{source} {}", ending(replay.outcome));
        charts.push(gallery::of_swings("win-chance", &replay.turns, chances, None, &conditions, &footer));
    }
    let mut documents = report::draw(&charts, look, context)?;
    documents.push(FileContent::new("turns.csv", tables::answers::turns(replay).into_csv()));
    Ok(documents)
}

fn diagram<G: Game>(replay: &Replay<G>, turn: &Turn<G>) -> Diagram {
    Diagram::new(&replay.game, &turn.after, Seat::BOTH.map(|seat| format!("{seat}, {}", replay.cell.policy(seat))))
}

fn ending(outcome: Outcome) -> String {
    let result = match outcome.winner {
        Some(seat) => format!("The {seat} player wins"),
        None => "The game is unfinished".to_owned(),
    };
    let turns = counted(outcome.turns, "turn");
    format!("{result} after {turns}, {} and {}.", counted(outcome.moves, "move"), counted(outcome.captures, "capture"))
}

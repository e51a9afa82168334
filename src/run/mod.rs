//! Carries out an experiment in a folder: play, save, resume, merge. Every file of results is written from here.
//!
//! One rule holds throughout: the program removes or overwrites only what it wrote and nobody has changed since.
//! Whatever else is in the way is kept aside, with a note.

mod estimate;
mod folder;
mod job;
mod keeping;
mod output;
mod plan;
#[cfg(test)]
mod tests;

pub use estimate::TimeEstimate;
pub use folder::{Addition, GAMES, GameRow, add_to_run, holds_a_run, read_finished, read_to_play_again, whole_results};
pub use job::{Job, OldLook, usual_folder};
pub use output::{Answer, OutputFile, OutputFolder, folder_in_results, write_chart};
pub use plan::Plan;

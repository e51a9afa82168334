//! Carries out an experiment in a folder: play, save, resume, merge.

pub mod files;
mod folder;
mod job;
mod plan;

pub use folder::Folder;
pub use job::{Job, usual_folder};
pub use plan::Plan;

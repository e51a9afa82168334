//! The command and the public library, as users meet them. They are one test program, to be linked once.

mod charts;
mod commands;
mod designs;
mod documents;
mod edge_cases;
mod expert;
mod expert_strength;
mod folders;
mod formats;
mod house_rules;
mod layers;
mod library;
mod messages;
mod planning;
mod real_throws;
mod reference;
mod refusals;
mod reports;
mod reproducible;
mod resuming;
mod reviews;
mod shards;
mod slow_variants;
#[cfg(unix)]
mod slurm;
mod solving;
mod support;
mod users_files;

//! Exact figures for any pair of policies.

pub mod flow;
mod graph;

//! The answers of the commands other than `run`: what each prints, and the files that it writes.

mod advice;
mod advice_charts;
pub mod claims;
pub mod coach;
pub mod design;
mod design_chart;
pub mod odds;
pub mod replay;
pub mod review;
pub mod solve;
pub mod train;

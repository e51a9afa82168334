//! Documents, and the forms in which they are written.

pub mod html;
mod printout;

pub use html::PAGE_EXTENSIONS;
pub use printout::{Part, Printout};

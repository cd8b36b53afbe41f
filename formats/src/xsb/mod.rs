//! XSB: Sokoban boards in plain text, with titles and notes between them.

mod boards;
mod read;
mod write;

pub(crate) use read::read;
pub(crate) use write::write;

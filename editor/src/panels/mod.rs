//! The parts of the window around the board. They change the document, or ask for commands.

pub(crate) mod levels;
pub(crate) mod menus;
pub(crate) mod palette;
pub(crate) mod properties;
pub(crate) mod verdict;

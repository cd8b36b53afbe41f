//! The parts of the window around the board. They change the document, or ask for commands.

pub(crate) mod command_palette;
mod counts;
pub(crate) mod keys;
pub(crate) mod level_form;
pub(crate) mod levels;
pub(crate) mod menu_bar;
mod meta;
pub(crate) mod pack_form;
pub(crate) mod palette;
pub(crate) mod suggestions;
pub(crate) mod values;
pub(crate) mod verdict;
pub(crate) mod worlds;

//! Small parts of the interface that panels and genres share. They know nothing of the document.

mod arrows;
pub(crate) mod dialog;
pub(crate) mod form;
mod icons;
pub(crate) mod plots;
mod scroll;
mod text;
mod tile;
pub(crate) mod typing;

pub(crate) use arrows::{arrow_step, arrow_steps};
pub(crate) use icons::Icon;
pub(crate) use scroll::scrolling;
pub(crate) use text::{figures, paint_line, progress};
pub(crate) use tile::TileButton;

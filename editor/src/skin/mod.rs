//! The game's own art: reading it, drawing levels in it, and the page on which it is picked.

mod images;
mod looks;
mod page;
mod sheet;
mod slot;

pub(crate) use images::is_image;
pub(crate) use looks::Looks;
pub(crate) use page::SkinPage;

//! Maps from general-purpose level editors, whose tiles are identified by their names. Each
//! editor's reader produces a [`layout::Layout`], and from there on all maps are treated alike.

mod art;
pub(crate) mod board;
mod budget;
mod grid;
mod json;
pub(crate) mod keys;
mod layout;
pub(crate) mod ldtk;
mod level;
mod names;
pub(crate) mod outline;
mod references;
mod shape;
pub(crate) mod tiled;
pub(crate) mod tileset;
pub(in crate::foreign) mod tmx;
mod visibility;

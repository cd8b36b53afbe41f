//! Maps from general level editors, whose tiles mean what their names say.

mod json;
pub(in crate::foreign) mod ldtk;
mod names;
mod sketch;
pub(in crate::foreign) mod tiled;
pub(crate) mod tmx;

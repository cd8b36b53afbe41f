//! The tile table, which says at run time what a level's rules let a designer paint.

mod kind;
mod paint;
mod skin;
mod table;

pub use kind::{Look, Pixels, Role, Sheet, TileId, TileKind, TileLayer, Variant};
pub use paint::Paintable;
pub use skin::{Cutout, Pictures, Scenery, Skin, Stamp};
pub use table::TileTable;

//! Feature-space search (Shoham and Schaeffer, 2020), over whole-box moves, forward and backward.
//!
//! Positions are sorted into cells by a few features, and the cells take turns. A guide supplies
//! the features and advises moves, which cost nothing while all others cost one.

mod approach;
mod atlas;
mod campaign;
mod frontier;
mod guide;
mod packing;
mod plan;
mod scatter;
mod search;
mod unpacking;

pub(super) use atlas::Atlas;
pub(super) use campaign::{Meeting, Planned};

//! A level on bitboards, and the tables that every search reads.

mod distances;
mod layout;
mod matching;
mod maze;
mod obstacles;
mod positions;
mod roam;

pub(crate) use crate::bits::{Bits, PerSquare, Square};
pub(crate) use distances::{Distances, FAR};
pub(crate) use layout::Layout;
pub(crate) use matching::Matching;
pub(crate) use maze::{Maze, Position, Push, Way};
pub(crate) use positions::{Id, Positions};
pub(crate) use roam::{Roamer, Shape, Step};

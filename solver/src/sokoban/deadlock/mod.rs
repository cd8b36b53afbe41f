//! Ways to see that a position is lost. Each is a proof, so all of them may back "unsolvable".

mod corral;
mod fenced;
mod freeze;
mod judge;
mod supply;

pub(crate) use corral::urgent_boxes;
pub(crate) use freeze::{frozen, movable};
pub(crate) use judge::{Judge, Lessons};
pub(crate) use supply::each_gets_one;

//! Falling blocks: which queues can be won, and how long bots survive.

mod advice;
mod beam;
mod bots;
mod clear;
mod costs;
mod counting;
mod exact;
mod features;
mod findings;
mod forward;
mod landings;
mod line;
mod node;
mod playtest;
mod previews;
mod queues;
mod shorter;
mod slots;
mod solve;
pub(crate) mod spin_puzzle;
mod state_space;
mod tally;
mod taste;
#[cfg(test)]
mod tests;
mod timing;
mod well;

pub use advice::{advice, is_open};
pub use bots::{Profile, bot_game};
pub use playtest::{Luck, Playtest, Pressure};
pub use previews::Previewed;
pub use queues::{Queues, difficulty};
pub use shorter::shorter_win;

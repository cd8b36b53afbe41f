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
mod line;
mod playtest;
mod queues;
mod shorter;
mod solve;
mod state_space;
#[cfg(test)]
mod tests;
mod timing;
mod well;

pub use advice::{advice, is_open};
pub use bots::{Profile, bot_game};
pub use playtest::{Luck, Playtest};
pub use queues::{Queues, difficulty};
pub use shorter::shorter_win;

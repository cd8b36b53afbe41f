//! Match-3's drawings, and its boards as scenes. Each colour has a shape of its own, so that no
//! player needs colour vision.

mod board;
mod counters;
mod falls;
mod figures;
mod motion;
mod scenes;
mod signs;
mod sprite;
#[cfg(test)]
mod tests;

pub use sprite::{Sprite, paint};

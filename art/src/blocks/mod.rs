//! The drawings of falling blocks, and the well as a scene.

mod counters;
mod scenes;
mod sprite;

pub use scenes::cells;
pub use sprite::Sprite;

//! The drawings of falling blocks, and the well as a scene.

mod counters;
mod place;
mod scenes;
mod signs;
mod sprite;

pub use scenes::cells;
pub use sprite::Sprite;

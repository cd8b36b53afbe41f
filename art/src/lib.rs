//! Gridwright's tiles as vector shapes. A board becomes a [`Scene`] of [`Sprite`]s, and each sprite
//! a few [`Shape`]s, which any renderer can draw at any size.
//!
//! ```
//! use gridwright_art::{Scene, Theme};
//! use gridwright_rules::{Draft, Grid};
//!
//! let scene = Scene::of(&Draft::Sokoban(Grid::parse(&["@$."])?));
//! assert_eq!((scene.width, scene.height), (3, 1));
//! assert!(scene.items.iter().all(|item| !item.sprite.shapes(Theme::Dark).is_empty()));
//! # Ok::<(), gridwright_rules::BoardError>(())
//! ```

mod animation;
pub mod blocks;
mod color;
mod glyphs;
pub mod match3;
mod picture;
mod scene;
mod shape;
pub mod sokoban;

pub use animation::Animation;
pub use color::{Rgba, Theme};
pub use picture::{Picture, PictureError, gif, svg_paths};
pub use scene::{Art, Item, Scene, Sprite};
pub use shape::{Point, Shape};

//! Gridwright's tiles as vector shapes. A board becomes a [`Scene`] of [`Sprite`]s, and each sprite
//! a few [`Shape`]s, which any renderer can draw at any size. A [`Costume`] exchanges sprites for a
//! game's own pictures.
//!
//! ```
//! use gridwright_art::{Scene, Theme};
//! use gridwright_rules::AnyGenre;
//!
//! let scene = Scene::of_any(&*AnyGenre::Sokoban.parse_board(&["@$."])?);
//! assert_eq!((scene.width, scene.height), (3, 1));
//! assert!(scene.items.iter().all(|item| !item.sprite.shapes(Theme::Dark).is_empty()));
//! # Ok::<(), gridwright_rules::BoardError>(())
//! ```

mod animation;
pub mod blocks;
mod color;
mod flourish;
mod genre;
mod glyphs;
pub mod match3;
mod picture;
mod released;
mod scene;
pub mod script;
mod shape;
mod skin;
pub mod sokoban;
mod sprite;
mod tileset;

pub use animation::Animation;
pub use color::{Rgba, Theme};
pub use flourish::Flourish;
pub use genre::Art;
pub use picture::{Picture, PictureError, gif, gif_in, svg_paths, svg_paths_in};
pub use scene::{Item, Scene};
pub use shape::{Point, Shape};
pub use skin::{Artwork, Bitmap, Costume};
pub use sprite::Sprite;
pub use tileset::tileset_png;

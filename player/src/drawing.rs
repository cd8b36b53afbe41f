//! Scenes as the page draws them. A sprite is described once, and has a number from then on.

use std::collections::HashMap;

use gridwright_art::{Artwork, Bitmap, Scene, Shape, Sprite, Theme};
use serde_json::{Value, json};

#[derive(Default)]
pub(crate) struct Drawings(HashMap<(Sprite, Theme), usize>);

impl Drawings {
    /// The scene's items, and the sprites that no earlier scene had, in the order of their numbers.
    pub(crate) fn of(&mut self, scene: &Scene, theme: Theme, artwork: &Artwork) -> Value {
        let mut new = Vec::new();
        let items = Vec::from_iter(scene.items.iter().map(|item| {
            let next = self.0.len();
            let number = *self.0.entry((item.sprite, theme)).or_insert_with(|| {
                new.push(described(item.sprite, theme, artwork));
                next
            });
            (number, item.at[0], item.at[1], item.scale, item.opacity)
        }));
        json!({ "size": [scene.width, scene.height], "items": items, "sprites": new })
    }
}

fn described(sprite: Sprite, theme: Theme, artwork: &Artwork) -> Value {
    let Sprite::Picture { number, size } = sprite else {
        return json!({ "cells": sprite.size(), "shapes": Vec::from_iter(sprite.shapes(theme).into_iter().map(shape)) });
    };
    let height = if size == [1, 1] { artwork.height(number) } else { size[1].into() };
    let pixels = artwork.pictures().nth(number as usize).map(Bitmap::size);
    json!({ "cells": size, "picture": number, "pixels": pixels, "height": height })
}

fn shape(shape: Shape) -> Value {
    match shape {
        Shape::Rect { min, max, radii, color } => {
            json!({ "points": [min, max], "radii": radii, "color": color.0 })
        }
        Shape::Disc { centre, radius, color } => {
            json!({ "points": [centre], "radius": radius, "color": color.0 })
        }
        Shape::Ring { centre, radius, width, color } => {
            json!({ "points": [centre], "radius": radius, "width": width, "color": color.0 })
        }
        Shape::Polygon { points, color } => json!({ "points": points, "color": color.0 }),
        Shape::Line { points, width, color } => {
            json!({ "points": points, "width": width, "color": color.0 })
        }
    }
}

/// A picture's pixels as a canvas takes them, which is not premultiplied.
pub(crate) fn pixels(bitmap: &Bitmap) -> Vec<u8> {
    let straight = |&[red, green, blue, alpha]: &[u8; 4]| {
        let [red, green, blue] =
            [red, green, blue].map(|own| (u16::from(own) * 255 / u16::from(alpha.max(1))) as u8);
        [red, green, blue, alpha]
    };
    bitmap.pixels().as_chunks().0.iter().flat_map(straight).collect()
}

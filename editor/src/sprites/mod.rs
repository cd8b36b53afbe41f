//! Draws scenes. Each sprite is turned into triangles once for its size, and then only copied.

mod atlas;

use std::collections::HashMap;
use std::sync::Arc;

use egui::epaint::{Mesh, TessellationOptions, Tessellator, Vertex, WHITE_UV};
use egui::{Color32, CornerRadius, Painter, Pos2, Rect, Stroke, Vec2, pos2};
use gridwright_art::{Artwork, Item, Point, Scene, Shape, Sprite, Theme};

use self::atlas::Atlas;
use crate::geometry::Geometry;
use crate::theme::color;

/// Below this many pixels a cell, shapes are a blur, and plain squares read better.
const SMALLEST_DETAILED: u16 = 12;
/// Zooming passes through many sizes, so the cache starts over when it has this many meshes.
const MOST_CACHED: usize = 2048;

#[derive(Default)]
pub(crate) struct Sprites {
    meshes: HashMap<(Sprite, u16, Theme), Mesh>,
    artwork: Arc<Artwork>,
    atlas: Option<Atlas>,
}

impl Sprites {
    /// The game's own art, which the scenes that are drawn must be dressed in.
    pub(crate) fn artwork(&self) -> &Arc<Artwork> {
        &self.artwork
    }

    pub(crate) fn set_artwork(&mut self, context: &egui::Context, artwork: Arc<Artwork>) {
        (self.atlas, self.artwork) = (Atlas::new(context, &artwork), artwork);
    }

    /// Draws `items` with the top left of cell 0,0 at `origin`, and cells `side` points wide.
    pub(crate) fn draw(
        &mut self,
        painter: &Painter,
        theme: Theme,
        items: &[Item],
        origin: Pos2,
        side: f32,
    ) {
        if self.meshes.len() > MOST_CACHED {
            self.meshes.clear();
        }
        let pixels = (side * painter.pixels_per_point()).round() as u16;
        let visible = painter.clip_rect().expand(side * 4.0);
        let mut all = self
            .atlas
            .as_ref()
            .map_or_else(Mesh::default, |atlas| Mesh::with_texture(atlas.texture.id()));
        // When several cells share a pixel, only one of them is drawn.
        let thinning = (1.0 / (side * painter.pixels_per_point())).ceil().max(1.0) as u32;
        for item in items {
            let centre = origin + (Vec2::from(item.at) + Vec2::splat(0.5)) * side;
            if !visible.contains(centre)
                || thinning > 1 && item.at.iter().any(|&at| !(at as u32).is_multiple_of(thinning))
            {
                continue;
            }
            if let Sprite::Picture { number, size } = item.sprite {
                let (width, [columns, rows]) =
                    (side * item.scale * thinning as f32, size.map(f32::from));
                let foot = centre + Vec2::new(-0.5, rows - 0.5) * width;
                let height = if size == [1, 1] { self.artwork.height(number) } else { rows };
                let rect = Rect::from_two_pos(foot, foot + Vec2::new(columns, -height) * width);
                if let Some(place) = self.atlas.as_ref().and_then(|atlas| {
                    atlas.place(number, rect.width() * painter.pixels_per_point())
                }) {
                    all.add_rect_with_uv(rect, place, Color32::WHITE.gamma_multiply(item.opacity));
                }
                continue;
            }
            if pixels < SMALLEST_DETAILED {
                if let Some((paint, share)) = item.sprite.swatch(theme) {
                    let rect = Rect::from_center_size(
                        centre,
                        Vec2::splat(side * share * item.scale * thinning as f32),
                    );
                    let beyond = Vec2::from(item.sprite.size().map(|cells| f32::from(cells) - 1.0));
                    let rect = Rect::from_min_max(rect.min, rect.max + beyond * side);
                    all.add_rect_with_uv(
                        rect,
                        Rect::from_pos(WHITE_UV),
                        color(paint).gamma_multiply(item.opacity),
                    );
                }
                continue;
            }
            let mesh = self.meshes.entry((item.sprite, pixels, theme));
            let mesh = mesh.or_insert_with(|| tessellate(item.sprite, pixels.into(), theme));
            let (base, size) = (all.vertices.len() as u32, side * item.scale);
            all.indices.extend(mesh.indices.iter().map(|index| base + index));
            all.vertices.extend(mesh.vertices.iter().map(|vertex| Vertex {
                pos: centre + vertex.pos.to_vec2() * size,
                color: if item.opacity < 1.0 {
                    vertex.color.gamma_multiply(item.opacity)
                } else {
                    vertex.color
                },
                ..*vertex
            }));
        }
        painter.add(all);
    }

    /// Draws a whole scene as large as fits in `rect`.
    pub(crate) fn draw_fitted(
        &mut self,
        painter: &Painter,
        theme: Theme,
        scene: &Scene,
        rect: Rect,
    ) -> Geometry {
        let cells = Vec2::new(scene.width.max(1).into(), scene.height.max(1).into());
        let scale = painter.pixels_per_point();
        let fitting = (rect.size() / cells).min_elem() * scale;
        let side = if fitting < 2.0 { fitting } else { fitting.floor() } / scale;
        let origin = ((rect.center() - cells * side / 2.0) * scale).round() / scale;
        self.draw(painter, theme, &scene.items, origin, side);
        Geometry { origin, side }
    }
}

/// A sprite's triangles, anti-aliased for a cell that is `pixels` wide. Their coordinates are in
/// cells, from the sprite's centre.
fn tessellate(sprite: Sprite, pixels: f32, theme: Theme) -> Mesh {
    let options = TessellationOptions { prerasterized_discs: false, ..Default::default() };
    let mut tessellator = Tessellator::new(1.0, options, [1, 1], Vec::new());
    let mut mesh = Mesh::default();
    for shape in sprite.shapes(theme) {
        tessellator.tessellate_shape(scaled(shape, pixels), &mut mesh);
    }
    for vertex in &mut mesh.vertices {
        vertex.pos = vertex.pos / pixels - Vec2::splat(0.5);
    }
    mesh
}

fn scaled(shape: Shape, pixels: f32) -> egui::Shape {
    let at = |[x, y]: Point| pos2(x, y) * pixels;
    match shape {
        Shape::Rect { min, max, radii, color: paint } => {
            let [nw, ne, se, sw] = radii.map(|radius| (radius * pixels).round() as u8);
            let rect = Rect::from_min_max(at(min), at(max));
            egui::Shape::rect_filled(rect, CornerRadius { nw, ne, sw, se }, color(paint))
        }
        Shape::Disc { centre, radius, color: paint } => {
            egui::Shape::circle_filled(at(centre), radius * pixels, color(paint))
        }
        Shape::Ring { centre, radius, width, color: paint } => {
            // egui draws a circle's outline outside its radius.
            let inner = (radius - width / 2.0) * pixels;
            egui::Shape::circle_stroke(at(centre), inner, (width * pixels, color(paint)))
        }
        Shape::Polygon { points, color: paint } => egui::Shape::convex_polygon(
            points.into_iter().map(at).collect(),
            color(paint),
            Stroke::NONE,
        ),
        Shape::Line { points, width, color: paint } => {
            let points: Vec<Pos2> = points.into_iter().map(at).collect();
            round_line(&points, width * pixels, color(paint))
        }
    }
}

fn round_line(points: &[Pos2], width: f32, color: Color32) -> egui::Shape {
    let joints = points.iter().map(|&point| egui::Shape::circle_filled(point, width / 2.0, color));
    let parts = points.windows(2).map(|ends| egui::Shape::line(ends.to_vec(), (width, color)));
    egui::Shape::Vec(joints.chain(parts).collect())
}

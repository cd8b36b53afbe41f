//! Scenes as PNG, SVG and GIF, without a display.

mod film;
mod pictures;
mod svg;

pub use film::{gif, gif_in};
pub use svg::{svg_paths, svg_paths_in};

use tiny_skia::{FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};

use self::pictures::{Placed, Reductions};
use crate::{Point, Rgba, Scene, Shape, Sprite, Theme, glyphs};

const MOST_PIXELS: f32 = 64e6;
/// A level's side on a contact sheet, in cells.
const SHEET_SIDE: f32 = 8.0;

/// Why a picture could not be made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PictureError(String);

impl std::fmt::Display for PictureError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for PictureError {}

fn fault(cause: impl ToString) -> PictureError {
    PictureError(cause.to_string())
}

/// A filled or stroked path, in cells.
struct Mark {
    path: Path,
    color: Rgba,
    width: Option<f32>,
}

enum Part {
    Mark(Mark),
    Picture(Placed),
}

/// Scenes laid out, ready to be written.
pub struct Picture {
    size: Point,
    /// Pixels to a cell.
    side: f32,
    backdrop: Option<Rgba>,
    /// From back to front.
    parts: Vec<Part>,
    /// For SVG: each scene's title, and the area that it has.
    titles: Vec<(String, Point, f32)>,
}

impl Picture {
    /// One scene, with cells of `side` pixels, on the theme's backdrop.
    pub fn of(scene: &Scene, theme: Theme, side: u16) -> Self {
        let mut picture =
            Self::blank([scene.width, scene.height].map(|cells| cells.max(1).into()), theme, side);
        picture.add(scene, theme, [0.0; 2], 1.0);
        picture
    }

    /// Scenes with their titles in a grid, each fitted to eight cells and numbered.
    pub fn sheet(scenes: &[(Scene, String)], theme: Theme, side: u16) -> Self {
        let columns = (scenes.len() as f32).sqrt().ceil().max(1.0) as usize;
        let pitch = [SHEET_SIDE + 1.0, SHEET_SIDE + 1.5];
        let mut picture = Self::blank(
            [columns as f32 * pitch[0], scenes.len().div_ceil(columns).max(1) as f32 * pitch[1]],
            theme,
            side,
        );
        for (index, (scene, title)) in scenes.iter().enumerate() {
            let corner = [
                (index % columns) as f32 * pitch[0] + 0.5,
                (index / columns) as f32 * pitch[1] + 0.5,
            ];
            let cells = [scene.width, scene.height].map(|cells| f32::from(cells.max(1)));
            // Whole pixels keep seams from showing between cells.
            let fitting = (SHEET_SIDE / cells[0].max(cells[1])).min(1.0) * picture.side;
            let scale = if fitting < 2.0 { fitting } else { fitting.floor() } / picture.side;
            let origin = [0, 1].map(|axis| {
                ((corner[axis] + (SHEET_SIDE - cells[axis] * scale) / 2.0) * picture.side).round()
                    / picture.side
            });
            picture.add(scene, theme, origin, scale);
            let number = (index + 1).to_string();
            for (place, digit) in number.bytes().enumerate() {
                let centre = [
                    corner[0]
                        + SHEET_SIDE / 2.0
                        + (place as f32 - (number.len() - 1) as f32 / 2.0) * 0.34,
                    corner[1] + SHEET_SIDE + 0.5,
                ];
                picture.parts.extend(
                    mark(
                        &glyphs::digit(digit - b'0', centre, 0.42, theme.stone()),
                        Transform::identity(),
                        1.0,
                    )
                    .map(Part::Mark),
                );
            }
            picture.titles.push((title.clone(), corner, SHEET_SIDE));
        }
        picture
    }

    /// The same picture with a transparent background.
    #[must_use]
    pub fn transparent(self) -> Self {
        Self { backdrop: None, ..self }
    }

    fn blank(size: Point, theme: Theme, side: u16) -> Self {
        Self {
            size,
            side: side.max(1).into(),
            backdrop: Some(theme.backdrop()),
            parts: Vec::new(),
            titles: Vec::new(),
        }
    }

    fn add(&mut self, scene: &Scene, theme: Theme, origin: Point, scale: f32) {
        for item in &scene.items {
            let [x, y] = [0, 1]
                .map(|axis| origin[axis] + (item.at[axis] + (1.0 - item.scale) / 2.0) * scale);
            if let (Sprite::Picture { number, size }, Some(artwork)) = (item.sprite, &scene.artwork)
            {
                let [width, rows] = size.map(|cells| f32::from(cells) * item.scale * scale);
                let height = if size == [1, 1] { rows * artwork.height(number) } else { rows };
                let placed =
                    |rect| Placed { artwork: artwork.clone(), number, rect, opacity: item.opacity };
                self.parts.extend(
                    tiny_skia::Rect::from_xywh(x, y + rows - height, width, height)
                        .map(placed)
                        .map(Part::Picture),
                );
            }
            let place =
                Transform::from_scale(item.scale * scale, item.scale * scale).post_translate(x, y);
            self.parts.extend(
                item.sprite
                    .shapes(theme)
                    .iter()
                    .filter_map(|shape| mark(shape, place, item.opacity).map(Part::Mark)),
            );
        }
    }

    fn pixels(&self) -> Result<Pixmap, PictureError> {
        let [width, height] = self.size.map(|cells| (cells * self.side).ceil());
        let pixmap = (width * height <= MOST_PIXELS)
            .then(|| Pixmap::new(width as u32, height as u32))
            .flatten();
        let mut pixmap = pixmap.ok_or_else(|| {
            fault(format!(
                "a picture of {width}×{height} pixels is too large; choose smaller cells"
            ))
        })?;
        let color =
            |Rgba([red, green, blue, alpha])| tiny_skia::Color::from_rgba8(red, green, blue, alpha);
        self.backdrop.into_iter().for_each(|backdrop| pixmap.fill(color(backdrop)));
        let zoom = Transform::from_scale(self.side, self.side);
        let mut reductions = Reductions::new();
        for part in &self.parts {
            let mark = match part {
                Part::Mark(mark) => mark,
                Part::Picture(placed) => {
                    placed.draw(&mut pixmap, self.side, &mut reductions);
                    continue;
                }
            };
            let mut paint = Paint::default();
            paint.set_color(color(mark.color));
            match mark.width {
                None => pixmap.fill_path(&mark.path, &paint, FillRule::Winding, zoom, None),
                Some(width) => {
                    let stroke = Stroke {
                        width,
                        line_cap: LineCap::Round,
                        line_join: LineJoin::Round,
                        ..Stroke::default()
                    };
                    pixmap.stroke_path(&mark.path, &paint, &stroke, zoom, None);
                }
            }
        }
        Ok(pixmap)
    }

    /// As a PNG file.
    ///
    /// # Errors
    /// If it would have more than 64 million pixels.
    pub fn png(&self) -> Result<Vec<u8>, PictureError> {
        self.pixels()?.encode_png().map_err(fault)
    }
}

fn mark(shape: &Shape, place: Transform, opacity: f32) -> Option<Mark> {
    let mut path = PathBuilder::new();
    let mut through = |points: &[Point]| {
        points.iter().enumerate().for_each(|(index, &[x, y])| {
            if index == 0 { path.move_to(x, y) } else { path.line_to(x, y) }
        })
    };
    let (color, width) = match *shape {
        Shape::Polygon { ref points, color } => (through(points), (color, None)).1,
        Shape::Line { ref points, width, color } => (through(points), (color, Some(width))).1,
        Shape::Disc { centre: [x, y], radius, color } => {
            (path.push_circle(x, y, radius), (color, None)).1
        }
        Shape::Ring { centre: [x, y], radius, width, color } => {
            (path.push_circle(x, y, radius), (color, Some(width))).1
        }
        Shape::Rect { min, max, radii, color } => {
            let corners = [
                (min, [0.0, 1.0], [1.0, 0.0]),
                ([max[0], min[1]], [-1.0, 0.0], [0.0, 1.0]),
                (max, [0.0, -1.0], [-1.0, 0.0]),
                ([min[0], max[1]], [1.0, 0.0], [0.0, -1.0]),
            ];
            path.move_to(min[0], min[1] + radii[0]);
            for (([x, y], before, after), radius) in corners.into_iter().zip(radii) {
                path.line_to(x + before[0] * radius, y + before[1] * radius);
                if radius > 0.0 {
                    path.quad_to(x, y, x + after[0] * radius, y + after[1] * radius);
                }
            }
            (color, None)
        }
    };
    Some(Mark {
        path: path.finish()?.transform(place)?,
        color: color.faded(opacity),
        width: width.map(|width| width * place.sx),
    })
}

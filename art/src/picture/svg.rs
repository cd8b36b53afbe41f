//! Pictures as SVG.

use std::collections::HashMap;
use std::sync::Arc;

use gridwright_rules::Cell;
use quick_xml::escape::partial_escape;
use tiny_skia::PathSegment;

use super::{Part, Picture};
use crate::{Artwork, Rgba, Scene, Sprite, Theme};

impl Picture {
    /// As an SVG file. A sheet's titles are its tooltips.
    pub fn svg(&self) -> String {
        let [width, height] = self.size;
        let mut text = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{}\" height=\"{}\" viewBox=\"0 0 {width} {height}\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n",
            width * self.side,
            height * self.side
        );
        text.extend(self.backdrop.map(|backdrop| {
            format!("<rect width=\"{width}\" height=\"{height}\" fill={}/>\n", paint(backdrop))
        }));
        text += &self.paths();
        for (title, [x, y], side) in &self.titles {
            // XML forbids most control characters, even when they are escaped.
            let is_unwritable = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
            let title = partial_escape(title.replace(is_unwritable, " "));
            text += &format!(
                "<rect x=\"{x}\" y=\"{y}\" width=\"{side}\" height=\"{side}\" opacity=\"0\"><title>{title}</title></rect>\n"
            );
        }
        text + "</svg>\n"
    }

    fn paths(&self) -> String {
        let (mut text, mut defined) = (String::new(), HashMap::new());
        for part in &self.parts {
            let mark = match part {
                Part::Mark(mark) => mark,
                // A picture alone needs no name, which might clash with another's on the same page.
                Part::Picture(placed) if self.parts.len() == 1 => {
                    return format!("<g {}>{}</g>", placed.svg_place(), placed.svg_image());
                }
                Part::Picture(placed) => {
                    let next = defined.len();
                    let id = defined
                        .entry((Arc::as_ptr(&placed.artwork), placed.number))
                        .or_insert_with(|| {
                            text += &format!(
                                "<defs><g id=\"p{next}\">{}</g></defs>\n",
                                placed.svg_image()
                            );
                            next
                        });
                    text += &format!("<use href=\"#p{id}\" {}/>\n", placed.svg_place());
                    continue;
                }
            };
            let at = |point: tiny_skia::Point| {
                [point.x, point.y]
                    .map(|length| ((length * 1000.0).round() / 1000.0).to_string())
                    .join(" ")
            };
            let segment = |segment| match segment {
                PathSegment::MoveTo(to) => format!("M{}", at(to)),
                PathSegment::LineTo(to) => format!("L{}", at(to)),
                PathSegment::QuadTo(control, to) => format!("Q{} {}", at(control), at(to)),
                PathSegment::CubicTo(first, second, to) => {
                    format!("C{} {} {}", at(first), at(second), at(to))
                }
                PathSegment::Close => "Z".into(),
            };
            let style = mark.width.map_or("fill".into(), |width| {
                format!("fill=\"none\" stroke-width=\"{width:.3}\" stroke")
            });
            text += &format!(
                "<path d=\"{}\" {style}={}/>\n",
                mark.path.segments().map(segment).collect::<String>(),
                paint(mark.color)
            );
        }
        text
    }
}

fn paint(Rgba([red, green, blue, alpha]): Rgba) -> String {
    format!(
        "\"#{red:02x}{green:02x}{blue:02x}\"{}",
        if alpha < 255 {
            format!(" opacity=\"{:.2}\"", f32::from(alpha) / 255.0)
        } else {
            String::new()
        }
    )
}

/// A sprite as SVG paths in a square of side 1. Their lines need round caps and joins.
pub fn svg_paths(sprite: Sprite, theme: Theme) -> String {
    svg_paths_in(None, sprite, theme)
}

/// The same for a sprite that may be one of a game's own pictures.
pub fn svg_paths_in(artwork: Option<&Arc<Artwork>>, sprite: Sprite, theme: Theme) -> String {
    let mut scene = Scene { artwork: artwork.cloned(), ..Scene::new(1, 1) };
    scene.put(sprite, Cell::new(0, 0));
    Picture::of(&scene, theme, 1).paths()
}

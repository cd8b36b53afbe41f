//! Draws a game's own pictures, as pixels and in SVG.

use std::sync::Arc;

use base64::Engine;
use tiny_skia::{FilterQuality, Paint, Pattern, Pixmap, Rect, SpreadMode, Transform};

use crate::{Artwork, Bitmap};

/// One of a game's pictures in its place.
pub(super) struct Placed {
    pub(super) artwork: Arc<Artwork>,
    pub(super) number: u32,
    /// In cells.
    pub(super) rect: Rect,
    pub(super) opacity: f32,
}

/// Each picture at the size nearest above one that it has been drawn at.
pub(super) type Reductions = std::collections::HashMap<(*const Artwork, u32, u32), Option<Bitmap>>;

impl Placed {
    /// Draws it with cells of `side` pixels.
    pub(super) fn draw(
        &self,
        pixmap: &mut Pixmap,
        side: f32,
        reductions: &mut Reductions,
    ) -> Option<()> {
        let [left, top, right, bottom] =
            [self.rect.left(), self.rect.top(), self.rect.right(), self.rect.bottom()]
                .map(|own| (own * side).round());
        let (rect, whole) =
            (Rect::from_ltrb(left, top, right, bottom)?, self.artwork.bitmap(self.number)?);
        let reduced = reductions
            .entry((Arc::as_ptr(&self.artwork), self.number, rect.width() as u32))
            .or_insert_with(|| {
                std::iter::successors(whole.halved(), Bitmap::halved)
                    .take_while(|own| own.size()[0] as f32 >= rect.width())
                    .last()
            });
        let bitmap = reduced.as_ref().unwrap_or(whole);
        let [width, height] = bitmap.size().map(|own| own as f32);
        let is_smooth = self.artwork.is_smooth() || width > rect.width();
        let quality = if is_smooth { FilterQuality::Bilinear } else { FilterQuality::Nearest };
        let place =
            Transform::from_row(rect.width() / width, 0.0, 0.0, rect.height() / height, left, top);
        let shader = Pattern::new(bitmap.0.as_ref(), SpreadMode::Pad, quality, self.opacity, place);
        pixmap.fill_rect(
            rect,
            &Paint { shader, anti_alias: false, ..Paint::default() },
            Transform::identity(),
            None,
        );
        Some(())
    }

    /// The picture as an SVG element that fills the square of side 1.
    pub(super) fn svg_image(&self) -> String {
        let png = self.artwork.bitmap(self.number).and_then(|bitmap| bitmap.0.encode_png().ok());
        let data = base64::engine::general_purpose::STANDARD.encode(png.unwrap_or_default());
        // Older renderers know only the attribute, and browsers only the style.
        let crisp = if self.artwork.is_smooth() {
            ""
        } else {
            " image-rendering=\"optimizeSpeed\" style=\"image-rendering:pixelated\""
        };
        format!(
            "<image width=\"1\" height=\"1\" preserveAspectRatio=\"none\"{crisp} href=\"data:image/png;base64,{data}\"/>"
        )
    }

    /// The SVG attributes that put [`Self::svg_image`] in its place.
    pub(super) fn svg_place(&self) -> String {
        let [x, y, width, height] =
            [self.rect.x(), self.rect.y(), self.rect.width(), self.rect.height()];
        let opacity = if self.opacity < 1.0 {
            format!(" opacity=\"{:.2}\"", self.opacity)
        } else {
            String::new()
        };
        format!("transform=\"translate({x} {y}) scale({width} {height})\"{opacity}")
    }
}

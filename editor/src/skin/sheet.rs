//! Shows a sprite sheet with its grid, and lets the designer pick one of its tiles.

use std::sync::Arc;

use egui::{
    Color32, ColorImage, Key, Rect, Role, ScrollArea, Sense, StrokeKind, TextureHandle,
    TextureOptions, Ui, Vec2, WidgetInfo, pos2, vec2,
};
use gridwright_art::{Artwork, Bitmap};
use gridwright_rules::{Cutout, Skin};

use crate::theme;
use crate::widgets::arrow_steps;

/// The least and the most points that a tile's longer side is shown with.
const TILE_POINTS: [f32; 2] = [28.0, 96.0];

#[derive(Default)]
pub(super) struct Sheet {
    texture: Option<(Arc<Artwork>, TextureHandle)>,
    /// The keyboard's place, once an arrow key has been pressed.
    cursor: Option<[u16; 2]>,
}

impl Sheet {
    /// Returns the column and row that were picked. The pictures in `marked` are outlined, and the pointer
    /// has a frame of `reach` tiles each way.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        artwork: &Arc<Artwork>,
        skin: &Skin,
        marked: &[Cutout],
        reach: u16,
        takes_keys: bool,
    ) -> Option<[u16; 2]> {
        let bitmap = artwork.sheet()?;
        self.texture.take_if(|(old, _)| !Arc::ptr_eq(old, artwork));
        let texture = self
            .texture
            .get_or_insert_with(|| (Arc::clone(artwork), texture_of(ui, bitmap)))
            .1
            .id();
        let (pixels, tile) = (
            Vec2::from(bitmap.size().map(|side| side as f32)),
            Vec2::from(skin.tile_size.map(f32::from)),
        );
        let pitch = tile + Vec2::splat(skin.spacing.into());
        let counts = ((pixels - Vec2::splat(skin.margin.into()) + pitch - tile) / pitch)
            .floor()
            .max(Vec2::ZERO);
        let fitting = ((ui.available_size() - Vec2::splat(16.0)) / pixels).min_elem();
        let zoom =
            fitting.clamp(TILE_POINTS[0] / tile.max_elem(), TILE_POINTS[1] / tile.max_elem());
        let zoom = if zoom > 1.0 { zoom.floor() } else { zoom };
        let last = [counts.x, counts.y].map(|count| (count as u16).checked_sub(reach));
        let area = ScrollArea::both().id_salt("sheet").auto_shrink(false).show(ui, |ui| {
            let (rect, response) = ui.allocate_exact_size(pixels * zoom, Sense::CLICK);
            response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "Sprite sheet"));
            ui.painter().rect_filled(rect, 0.0, Color32::from_gray(128));
            ui.painter().image(
                texture,
                rect,
                Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
                Color32::WHITE,
            );
            let square = |place: [u16; 2]| {
                let [left, top, ..] = skin.area_of(place).map(|own| own as f32);
                Rect::from_min_size(rect.min + vec2(left, top) * zoom, tile * zoom)
            };
            let faint = (1.0, Color32::from_black_alpha(110));
            for index in 0..=counts.max_elem() as u16 {
                let corner = square([index; 2]).min;
                (corner.x <= rect.right())
                    .then(|| ui.painter().vline(corner.x, rect.y_range(), faint));
                (corner.y <= rect.bottom())
                    .then(|| ui.painter().hline(rect.x_range(), corner.y, faint));
            }
            let frame = |ui: &Ui, rect: Rect, color: Color32| {
                ui.painter().rect_stroke(rect, 0.0, (4.0, Color32::BLACK), StrokeKind::Inside);
                ui.painter().rect_stroke(rect, 0.0, (2.5, color), StrokeKind::Inside);
            };
            for cutout in marked {
                if let Cutout::OnSheet(place) = cutout {
                    frame(ui, square(*place), theme::MARKER);
                }
            }

            let last = [last[0]?, last[1]?];
            let within =
                |place: Vec2| [0, 1].map(|axis| (place[axis].max(0.0) as u16).min(last[axis]));
            let pointed = response.hover_pos().map(|at| {
                within(((at - rect.min) / zoom - Vec2::splat(skin.margin.into())) / pitch)
            });
            for [dx, dy] in if takes_keys { arrow_steps(ui) } else { Vec::new() } {
                let place = self.cursor.map_or([0; 2], |[x, y]| {
                    within(vec2(f32::from(x) + dx as f32, f32::from(y) + dy as f32))
                });
                ui.scroll_to_rect(square(*self.cursor.insert(place)), None);
            }
            self.cursor = self
                .cursor
                .filter(|_| !response.clicked())
                .map(|[x, y]| [x.min(last[0]), y.min(last[1])]);
            for place in pointed.into_iter().chain(self.cursor) {
                frame(
                    ui,
                    square(place).union(square(place.map(|own| own + reach - 1))),
                    Color32::WHITE,
                );
            }
            let is_pressed = takes_keys && ui.input(|input| input.key_pressed(Key::Space));
            pointed.filter(|_| response.clicked()).or(self.cursor.filter(|_| is_pressed))
        });
        area.inner
    }
}

fn texture_of(ui: &Ui, sheet: &Bitmap) -> TextureHandle {
    let most = ui.input(|input| input.max_texture_side) as u32;
    let fitting = std::iter::successors(Some(sheet.clone()), Bitmap::halved)
        .find(|own| own.size().iter().all(|&side| side <= most));
    let shown = fitting.as_ref().unwrap_or(sheet);
    let image =
        ColorImage::from_rgba_premultiplied(shown.size().map(|side| side as usize), shown.pixels());
    ui.load_texture(
        "sprite sheet",
        image,
        TextureOptions { minification: egui::TextureFilter::Linear, ..TextureOptions::NEAREST },
    )
}

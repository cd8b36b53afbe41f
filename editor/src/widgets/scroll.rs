//! A scrolling area that says when some of it is out of sight.

use egui::style::ScrollAnimation;
use egui::{Align2, Button, Frame, Rect, ScrollArea, Ui, Vec2, vec2};

const CUE: Vec2 = vec2(96.0, 20.0);

/// Returns what `show` does, and the height of all the content.
pub(crate) fn scrolling<T>(ui: &mut Ui, name: &str, show: impl FnOnce(&mut Ui) -> T) -> (T, f32) {
    let key = ui.scope_id().with((name, "scrolling"));
    let (paging, old_height): (f32, f32) = ui.data(|data| data.get_temp(key)).unwrap_or_default();
    // Content that doesn't fit leaves the cue a strip of its own, so that it covers nothing.
    let room = ui.available_height();
    let strip = if old_height > room + 6.0 { CUE.y } else { 0.0 };
    let area = ScrollArea::vertical().id_salt(name).auto_shrink(false).max_height(room - strip);
    let output = area.show(ui, |ui| {
        if paging > 0.0 {
            ui.scroll_with_delta_animation(vec2(0.0, -paging), ScrollAnimation::none());
        }
        Frame::NONE.inner_margin(egui::Margin::symmetric(1, 2)).show(ui, show).inner
    });
    let (seen, height) = (output.inner_rect, output.content_size.y);
    let hides_some = height - output.state.clamped_offset().y - seen.height() > 6.0;
    let rect: Rect =
        Align2::CENTER_BOTTOM.anchor_size(seen.center_bottom() + vec2(0.0, strip), CUE);
    let cue = Button::new("More below").small().selected(true).corner_radius(10);
    let is_clicked = hides_some && ui.place(rect, cue).clicked();
    if is_clicked || paging > 0.0 || height != old_height {
        let paging = if is_clicked { seen.height() * 0.8 } else { 0.0 };
        ui.data_mut(|data| data.insert_temp(key, (paging, height)));
        ui.request_repaint();
    }
    (output.inner, height)
}
